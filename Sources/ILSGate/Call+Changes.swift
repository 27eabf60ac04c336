import ILSShared

/// The parameters that the API's and the web app's review routes share.
extension Call {
    package var changeQuery: ChangeQuery {
        ChangeQuery(
            since: text("since").map(ChangeScope.init) ?? .turn, messageId: text("messageId"),
            revision: text("revision"))
    }

    package var rewindRequest: RewindRequest {
        var request = RewindRequest(undoing: changeQuery, path: text("path"), hunk: text("hunk"))
        request.since = text("since").map(ChangeScope.init)
        return request
    }

    package func diffContext() throws -> Int? { try number("context", in: 0...3000) }
}

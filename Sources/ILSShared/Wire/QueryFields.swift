/// The query of a request. What is nil is left out.
package typealias QueryFields = [String: (any CustomStringConvertible)?]

extension SessionFilter {
    package var fields: QueryFields {
        [
            "projectId": projectId, "source": source?.rawValue, "search": search, "pinned": pinned, "active": active,
            "deleted": deleted, "archived": archived, "unread": unread,
        ]
    }
}

extension SearchFilter {
    package var fields: QueryFields {
        [
            "projectId": projectId, "sessionId": sessionId, "kind": kind?.rawValue, "from": from.map(WireFormat.text),
            "to": to.map(WireFormat.text), "file": file, "group": groupsBySession ? "session" : nil,
        ]
    }
}

extension ChangeQuery {
    package var fields: QueryFields { ["since": since.rawValue, "messageId": messageId, "revision": revision] }
}

extension RewindRequest {
    package var fields: QueryFields {
        ["messageId": messageId, "since": since?.rawValue, "revision": revision, "path": path, "hunk": hunk]
    }
}

extension QueryFields {
    package static func + (one: Self, other: Self) -> Self { one.merging(other) { $1 } }
}

/// A session's id in the web app. One of a linked machine is `ID@MACHINE`, so that every link, draft and waiting
/// message names its machine, and none can reach another.
package struct SessionAddress: Sendable {
    package let id: String
    package let machineID: String?

    package init(_ text: String) {
        let parts = text.split(separator: "@", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
        (id, machineID) = (parts[0], parts.dropFirst().first)
    }
}

extension LinkService {
    package func address(of sessionID: String, on machineID: String?) -> String {
        machineID.flatMap { $0 == ownID ? nil : "\(sessionID)@\($0)" } ?? sessionID
    }
}

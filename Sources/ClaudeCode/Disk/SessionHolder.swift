import Foundation
import HostSystem
import ILSShared

/// A running `claude` and the session that it has open.
package struct SessionHolder: Equatable, Sendable {
    package let claudeID: String
    package let process: ProcessIdentity
    package let status: SessionStatus
    /// When it took on that status, if it says.
    package let statusSince: Date?
    /// Whether it shows its own interface, as opposed to being driven by a program.
    package let isTerminal: Bool
    /// Whether it waits for a permission, and not in a menu that its user opened.
    package let asksPermission: Bool
    /// Whether it has taken a prompt, as opposed to a terminal that is merely open.
    package let hasSent: Bool

    /// Parses a lock file. Nil unless the process that wrote it still runs: its pid may have been reused by now.
    init?(_ note: Fields) {
        let notedAt = note.double("startedAt").map { Date(timeIntervalSince1970: $0 / 1000) }
        guard let id = note.string("sessionId"),
            let process = note.int("pid").flatMap(Int32.init(exactly:)).flatMap(ProcessIdentity.init),
            process.matches(notedStart: note.string("procStart"), notedAt: notedAt)
        else { return nil }
        (claudeID, self.process) = (id.lowercased(), process)
        status = ["busy": .running, "waiting": .waiting][note.string("status")] ?? .idle
        statusSince = note.double("statusUpdatedAt").map { Date(timeIntervalSince1970: $0 / 1000) }
        isTerminal = note.string("entrypoint") == "cli"
        asksPermission = status == .waiting && note.string("waitingFor") == "permission prompt"
        hasSent = !isTerminal || status == .running || asksPermission || note.double("promptedAt") != nil
    }

}

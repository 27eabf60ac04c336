import Foundation

/// A terminal on the server. It runs whether or not anyone looks at it.
package struct TerminalInfo: Codable, Hashable, Identifiable, Sendable {
    package var id: String
    /// Its folder's name, its session's title, or `user@host`.
    package var title: String
    /// The folder that it started in. Absent on another host.
    package var path: String?
    /// Present if it runs on another host.
    package var sshSessionId: String?
    /// Present if it runs Claude Code's own interface on this session.
    package var sessionId: String?
    package var createdAt: Date
    /// The shell command that attaches the user's own terminal to this one.
    package var attachCommand: String
    /// Present once its program has ended. The last screen stays until the terminal is deleted.
    package var ending: TerminalEnding?

    package init(id: String, title: String, createdAt: Date, attachCommand: String) {
        self.id = id
        self.title = title
        self.createdAt = createdAt
        self.attachCommand = attachCommand
    }
}

package struct TerminalEnding: Codable, Hashable, Sendable {
    /// A sentence for a person.
    package var reason: String
    /// Absent if the program did not exit by itself.
    package var exitStatus: Int?

    package init(reason: String, exitStatus: Int? = nil) {
        self.reason = reason
        self.exitStatus = exitStatus
    }
}

/// Give at most one of `path`, `sessionId`, `sshSessionId` and `logsIn`. With none, a shell starts in the home folder.
package struct NewTerminal: Codable, Hashable, Sendable {
    package var path: String?
    /// Resumes this session in Claude Code's own interface. ILS releases the session to the terminal first.
    package var sessionId: String?
    package var sshSessionId: String?
    /// Runs `claude auth login`.
    package var logsIn: Bool?
    /// 80 unless given.
    package var cols: Int?
    /// 24 unless given.
    package var rows: Int?

    package init(
        path: String? = nil, sessionId: String? = nil, sshSessionId: String? = nil, cols: Int? = nil, rows: Int? = nil
    ) {
        self.path = path
        self.sessionId = sessionId
        self.sshSessionId = sshSessionId
        self.cols = cols
        self.rows = rows
    }
}

package struct Keystrokes: Codable, Sendable {
    package var text: String

    package init(text: String) { self.text = text }
}

package struct KeystrokeReceipt: Codable, Sendable {
    package var bytes: Int

    package init(bytes: Int) { self.bytes = bytes }
}

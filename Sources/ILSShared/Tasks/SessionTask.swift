import Foundation

/// A command or a subagent that runs, or ran, beside a session's conversation.
///
/// A command in the foreground becomes a task once it has run for about three seconds.
public struct SessionTask: Codable, Hashable, Identifiable, Sendable {
    public struct Kind: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        /// A command that Claude runs.
        public static let command = Self(rawValue: "command")
        public static let subagent = Self(rawValue: "subagent")
        /// A command that the user typed after `!`.
        public static let shell = Self(rawValue: "shell")
        /// A program that outlived the command that started it. It is listed for as long as it listens on a port.
        public static let process = Self(rawValue: "process")
    }

    public struct Status: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let running = Self(rawValue: "running")
        public static let completed = Self(rawValue: "completed")
        public static let failed = Self(rawValue: "failed")
        /// Someone stopped it, or it ended with the session's process.
        public static let stopped = Self(rawValue: "stopped")
    }

    public var id: String
    public var kind: Kind
    /// Claude's name for it, or the command that the user typed.
    public var description: String
    public var status = Status.running
    public var exitCode: Int?
    /// The ports that it listens on, as far as loopback reaches them.
    public var ports: [Int] = []
    /// False while a turn waits for it.
    public var isBackground = true
    /// The tool call that started it.
    public var toolUseId: String?
    public var startedAt: Date
    public var endedAt: Date?
    /// The last few lines of a command that is running.
    public var lastLines: TaskOutput?

    package init(id: String, kind: Kind, description: String, startedAt: Date) {
        (self.id, self.kind, self.description, self.startedAt) = (id, kind, description, startedAt)
    }
}

/// The end of what a command has printed, as a terminal would show it.
public struct TaskOutput: Codable, Hashable, Sendable {
    /// A stretch of one line.
    public struct Style: Codable, Hashable, Sendable {
        /// From 0.
        public var line: Int
        /// In Unicode scalars, like `length`.
        public var start: Int
        public var length = 1
        /// A number of xterm's 256-colour palette, or `#rrggbb`.
        public var foreground: String?
        public var background: String?
        /// Such as bold, dim, italic and underline.
        public var attributes: [String]?

        package init(line: Int, start: Int) { (self.line, self.start) = (line, start) }
    }

    /// Plain text, without escape sequences.
    public var text = ""
    /// In the order of the text.
    public var styles: [Style] = []
    /// Whether the command printed more before this.
    public var isTruncated = false

    package init() {}
}

/// A command to run in a session's folder.
public struct ShellRequest: Codable, Hashable, Sendable {
    public var command: String
    /// A UUID that becomes the task's id, so that repeating the request never runs the command twice.
    public var taskId: String?

    public init(command: String, taskId: String? = nil) { (self.command, self.taskId) = (command, taskId) }
}

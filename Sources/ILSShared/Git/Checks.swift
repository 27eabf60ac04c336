import Foundation

/// A project's check: a command, such as `make test`, that shows whether its code works.
public struct ProjectCheck: Codable, Hashable, Sendable {
    /// A shell command. Nil or empty if the project has no check.
    public var command: String?
    /// Whether it runs after each turn that changed files. That runs Claude's code without an approval.
    public var runsUnasked: Bool?
    /// How many times in a row a failure is sent to Claude unasked, from 0 to 5. It needs `runsUnasked`.
    public var fixAttempts: Int?
    /// From 1 to 7,200. Without it, the limit is 10 minutes.
    public var timeLimitSeconds: Int?
    /// In replies only, while there is no `command`: one that fits the project's files. It never runs.
    public var suggestion: String?

    public init(
        command: String? = nil, runsUnasked: Bool? = nil, fixAttempts: Int? = nil, timeLimitSeconds: Int? = nil
    ) {
        self.command = command
        self.runsUnasked = runsUnasked
        self.fixAttempts = fixAttempts
        self.timeLimitSeconds = timeLimitSeconds
    }
}

/// The command that prepares each new worktree of a project, such as `npm ci`.
public struct WorktreeSetup: Codable, Hashable, Sendable {
    /// Nil or empty if there is none.
    public var command: String?

    public init(command: String? = nil) { self.command = command }
}

/// One run of a project's check, or of its set-up command.
public struct CommandRun: Codable, Hashable, Sendable {
    public struct Status: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let running = Self(rawValue: "running")
        public static let passed = Self(rawValue: "passed")
        public static let failed = Self(rawValue: "failed")
        /// The files have changed since it ran, so its result says nothing about them.
        public static let stale = Self(rawValue: "stale")
        public static let stopped = Self(rawValue: "stopped")
    }

    /// Which of a project's commands it is.
    public enum Kind: String, Codable, CaseIterable, Sendable {
        case check, setup
    }

    public var status = Status.running
    public var command: String
    public var startedAt: Date
    public var endedAt: Date?
    /// Nil if it did not exit by itself.
    public var exitCode: Int?
    /// Why it failed, if the exit code does not say.
    public var reason: String?
    /// The last 64 KB of what it printed, as plain text. Always nil in a `Session`.
    public var output: String?

    package init(command: String, startedAt: Date) {
        self.command = command
        self.startedAt = startedAt
    }
}

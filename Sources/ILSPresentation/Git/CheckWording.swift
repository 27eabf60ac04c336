import Foundation
import ILSShared

extension CommandRun.Kind {
    public var label: String { self == .check ? "Check" : "Set-up" }
}

extension CommandRun.Status {
    public var tone: Tone { self == .passed ? .active : self == .failed ? .error : .neutral }
    public var label: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
}

extension CommandRun {
    public func badge(as kind: Kind) -> StateLabel {
        StateLabel(text: "\(kind.label) \(status.rawValue)", tone: status.tone)
    }

    /// How it ended.
    public var details: String {
        guard let endedAt else {
            return status == .running ? "Started \(Wording.age(of: startedAt))" : "The server stopped while it ran."
        }
        let time = Wording.duration(milliseconds: Int(endedAt.timeIntervalSince(startedAt) * 1000))
        let ending =
            status == .stale
            ? "It \(exitCode == 0 ? "passed" : "failed"), but the files have changed since"
            : reason ?? exitCode.flatMap { $0 == 0 ? nil : "Exit status \($0)" }
        return Wording.facts(ending, time, Wording.age(of: endedAt))
    }
}

extension Session {
    /// The run that a list or a chat shows: a set-up that has not passed, or else the check.
    public var shownRun: (kind: CommandRun.Kind, run: CommandRun)? {
        let isSetupNews = setup.map { $0.status != .stopped && $0.startedAt > check?.startedAt ?? .distantPast } == true
        return isSetupNews ? setup.map { (.setup, $0) } : check.map { (.check, $0) }
    }

    public var runBadge: StateLabel? { shownRun.map { $0.run.badge(as: $0.kind) } }
}

/// The fields for a project's check and set-up command, as they are typed.
public struct ProjectCommandsForm: Equatable, Sendable {
    public static let title = "Check and set-up"
    public static let checkLabel = "Check command"
    public static let checkHint = "Shows whether the code works. It runs in the session’s folder when you tap Run."
    public static let runsUnaskedLabel = "Run it after each turn that changes files"
    public static let runsUnaskedHint = "This runs Claude’s code on your machine without asking you."
    public static let fixLabel = "Send a failure to Claude unasked"
    public static let timeLimitLabel = "Time limit"
    public static let setupLabel = "Set-up command for new worktrees"
    public static let setupHint = "Such as `npm ci`. The first message waits for it."
    public static let fixChoices = (0...5).map {
        Choice(id: "\($0)", label: $0 == 0 ? "Never" : $0 == 1 ? "Once" : "Up to \($0) times in a row")
    }

    public var command = ""
    public var runsUnasked = false
    public var fixAttempts = "0"
    public var timeLimit = "600"
    public var setup = ""

    public init() {}

    /// A suggestion fills the field, so that saving the form confirms it.
    public init(_ check: ProjectCheck, setup: WorktreeSetup) {
        (command, runsUnasked) = (check.command ?? check.suggestion ?? "", check.runsUnasked == true)
        (fixAttempts, timeLimit) = ("\(check.fixAttempts ?? 0)", "\(check.timeLimitSeconds ?? 600)")
        self.setup = setup.command ?? ""
    }

    public var timeLimitChoices: [Choice] {
        Set([60, 300, 600, 1800, 3600, 7200] + [Int(timeLimit)].compactMap(\.self)).sorted().map {
            Choice(id: "\($0)", label: $0 % 60 == 0 ? Wording.count($0 / 60, "minute") : Wording.count($0, "second"))
        }
    }

    public var check: ProjectCheck {
        ProjectCheck(
            command: command, runsUnasked: runsUnasked, fixAttempts: runsUnasked ? Int(fixAttempts) : 0,
            timeLimitSeconds: Int(timeLimit))
    }
}

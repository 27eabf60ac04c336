import ILSShared

/// The card that replaces the composer for an external session.
public struct ExternalSessionCard: Equatable, Sendable {
    public let text: String
    /// The label of the button that adopts the session, if that can be done.
    public let action: String?
    /// Set if adopting the session ends a process and needs confirmation. Forking is then offered too.
    public let confirmation: String?

    /// Nil for a session that can be written to.
    public init?(_ session: Session) {
        if session.isFolderMissing == true {
            (text, action, confirmation) = ("This session’s folder no longer exists, so it can only be read.", nil, nil)
        } else if session.isLive == true {
            let isBusy = session.status.isBusy
            text =
                isBusy
                ? "Claude is at work in a terminal. You are following along." : "This session is open in a terminal."
            action = "Take over"
            confirmation =
                (isBusy ? "Claude is in the middle of a turn, which will be cut off. " : "")
                + "End Claude Code in that terminal, with its running commands and any unsent text, and go on here?"
        } else if session.source == .external {
            (text, action, confirmation) = ("This external session is read-only.", "Continue here", nil)
        } else {
            return nil
        }
    }
}

extension Session {
    /// Whether ILS owns the session and can release it to the user's terminal with a resume command.
    public var canContinueInTerminal: Bool { ExternalSessionCard(self) == nil && resumeCommand != nil }

    /// False for an external session, whose options are set in the user's terminal.
    public var hasOptions: Bool { source != .external }

    /// Set if releasing the session to the terminal would stop a turn or a background task. The next two are similar.
    public var continueInTerminalWarning: String? { warning(before: "continue in your terminal") }
    public var deletionWarning: String? { warning(before: "delete the session") }
    public var resumeInTerminalWarning: String? { warning(before: "resume in a terminal") }

    private func warning(before action: String) -> String? {
        if status.isBusy { return "Claude is still working. Stop it and \(action)?" }
        if let scheduledJobs, backgroundTasks == nil {
            return
                "\(Wording.count(scheduledJobs, "job")) that Claude has scheduled would end here. Stop and \(action)?"
        }
        return backgroundTasks.map {
            "\(Wording.count($0, "task")) still running in the background would end. Stop and \(action)?"
        }
    }
}

import ILSShared

/// Stands in place of the composer while a session belongs to a terminal.
public struct DeskCard: Equatable, Sendable {
    public let text: String
    /// The label of the button that adopts the session, if that can be done.
    public let action: String?
    /// Present if that ends a process, and must be confirmed first. A fork is then on offer too.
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
                + "End Claude Code in that terminal, with the commands that it still has running, and go on here?"
        } else if session.source == .external {
            (text, action, confirmation) = ("This terminal session is read-only.", "Continue here", nil)
        } else {
            return nil
        }
    }
}

extension Session {
    /// Whether ILS has the session, and there is something to go on with at the desk.
    public var canHandBack: Bool { DeskCard(self) == nil && resumeCommand != nil }

    /// A terminal decides its own session's options.
    public var hasOptions: Bool { source != .external }

    /// Present if handing back would stop a turn or a background task. The same holds for the next two.
    public var handBackWarning: String? { warning(before: "hand back") }
    public var deletionWarning: String? { warning(before: "delete the session") }
    public var resumeInTerminalWarning: String? { warning(before: "resume in a terminal") }

    private func warning(before action: String) -> String? {
        if status.isBusy { return "Claude is still working. Stop it and \(action)?" }
        return backgroundTasks.map {
            "\(Wording.count($0, "task")) still running in the background would end. Stop and \(action)?"
        }
    }
}

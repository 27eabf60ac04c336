import ILSShared

/// What a user can do to a session as a whole. Both apps build their menus from this, in this order.
public enum SessionAction: String, CaseIterable, Identifiable, Sendable {
    case ship, tasks, files, rename, settings, sendLater, pin, unpin, fork, continueInTerminal, openTerminal,
        showProject
    case exportMarkdown, exportJSON, archive, unarchive, delete

    /// The question that is asked before an action.
    public struct Confirmation: Equatable, Sendable {
        public let title: String
        public let message: String
        public let button: String
    }

    public var id: Self { self }

    public var label: String {
        switch self {
        case .ship: ShipPhrase.title
        case .tasks: "Tasks and preview"
        case .files: "Files"
        case .rename: "Rename"
        case .settings: "Session settings"
        case .sendLater: Phrase.sendLater
        case .pin: "Pin"
        case .unpin: "Unpin"
        case .fork: "Fork"
        case .continueInTerminal: "Continue in terminal"
        case .openTerminal: Phrase.openInTerminal
        case .showProject: "Show project"
        case .exportMarkdown: "Export as Markdown"
        case .exportJSON: "Export as JSON"
        case .archive: "Archive"
        case .unarchive: "Unarchive"
        case .delete: "Delete"
        }
    }

    /// The name of its SF Symbol.
    public var symbol: String {
        switch self {
        case .ship: "shippingbox"
        case .tasks: "list.bullet.rectangle"
        case .files: "doc.text"
        case .rename: "pencil"
        case .settings: "info.circle"
        case .sendLater: "clock"
        case .pin: "pin"
        case .unpin: "pin.slash"
        case .fork: "arrow.triangle.branch"
        case .continueInTerminal: "desktopcomputer"
        case .openTerminal: "terminal"
        case .showProject: "folder"
        case .exportMarkdown, .exportJSON: "square.and.arrow.up"
        case .archive, .unarchive: "archivebox"
        case .delete: "trash"
        }
    }

    public var isDestructive: Bool { self == .delete }

    /// For an action that only sets fields of the session. Both apps carry these out without knowing which it is.
    package var change: SessionChange? {
        switch self {
        case .pin, .unpin: SessionChange(pinned: self == .pin)
        case .archive, .unarchive: SessionChange(isArchived: self == .archive)
        default: nil
        }
    }

    /// For a change that takes the session out of the lists: what the apps then say, and the action that takes it back.
    package var undo: (notice: String, action: Self)? {
        self == .archive ? ("The session is archived.", .unarchive) : nil
    }

    public func isOffered(for session: Session) -> Bool {
        switch self {
        case .sendLater: session.source == .ils && session.isFolderMissing != true
        case .pin: !session.pinned
        case .unpin: session.pinned
        case .archive: session.isArchived != true && !session.status.isBusy
        case .unarchive: session.isArchived == true
        case .continueInTerminal: session.canContinueInTerminal
        case .ship, .files, .openTerminal: session.isFolderMissing != true
        case .showProject: session.projectId != nil
        case .tasks, .rename, .settings, .fork, .exportMarkdown, .exportJSON, .delete: true
        }
    }

    /// Nil if the action happens without a question. Only one that would stop a turn or a background task asks.
    public func confirmation(for session: Session) -> Confirmation? {
        switch self {
        case .continueInTerminal:
            session.continueInTerminalWarning.map {
                Confirmation(title: "Continue in your terminal?", message: $0, button: label)
            }
        case .delete:
            session.deletionWarning.map {
                Confirmation(
                    title: "Stop and delete?", message: "\($0) You can restore it from the trash.", button: label)
            }
        default:
            nil
        }
    }
}

extension Session {
    public var actions: [SessionAction] { SessionAction.allCases.filter { $0.isOffered(for: self) } }
}

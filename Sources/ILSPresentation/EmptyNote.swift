import ILSShared

/// What a list says when it has nothing to show.
public struct EmptyNote: Equatable, Sendable {
    public let title: String
    public let advice: String

    public init(title: String, advice: String) {
        self.title = title
        self.advice = advice
    }

    public static let projects = EmptyNote(
        title: "No projects yet", advice: "A folder shows up here once it has a session.")
    public static let inbox = EmptyNote(
        title: "Nothing waits for you", advice: "Approvals, questions and plans from every session show up here.")
    public static let usage = EmptyNote(title: "No usage", advice: "No transcript has a reply from this period.")

    public static func search(hasQuery: Bool) -> EmptyNote {
        hasQuery
            ? EmptyNote(title: "Nothing found", advice: "No message has all of these words.")
            : EmptyNote(title: "Search every session", advice: "Find a prompt, a reply, a command or a file’s name.")
    }

    public static func sessions(_ filter: SessionFilter) -> EmptyNote {
        let (title, advice) =
            if filter.deleted {
                ("The trash is empty", "Deleted sessions wait here until you restore them.")
            } else if filter.search?.isEmpty == false {
                ("Nothing found", "No session has this in its name, first message, branch or folder.")
            } else if filter.archived == true {
                ("Nothing archived", "Archive a session to hide it from your lists. Search still finds it.")
            } else if filter.pinned == true {
                ("Nothing pinned", "Pin a session to keep it at hand, and beyond Claude Code’s 30 days.")
            } else if filter.active == true {
                ("Nothing is running", "Sessions show up here while Claude works or a terminal has them open.")
            } else if filter.source == .external {
                ("No external sessions", "Run claude in a terminal, and its session shows up here.")
            } else {
                ("No sessions yet", "Start one in any folder of this machine.")
            }
        return EmptyNote(title: title, advice: advice)
    }
}

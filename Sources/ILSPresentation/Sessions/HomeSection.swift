import ILSShared

/// One of Home's lists of sessions, below the approvals that wait.
public struct HomeSection: Equatable, Identifiable, Sendable {
    public let title: String
    public let sessions: [Session]

    public var id: String { title }

    public static let waitingTitle = "Waiting for you"
    /// What to ask the server for, and how many of each.
    package static let (unread, active, limit) = (SessionFilter(unread: true), SessionFilter(active: true), 20)

    /// The sections that are not empty, in the order in which they need the user. A session whose card is showing is
    /// in none.
    package static func all(unread: [Session], active: [Session], withCards: Set<String>) -> [HomeSection] {
        let others = active.filter { !withCards.contains($0.id) }
        return [
            HomeSection(
                title: "Waiting in a terminal", sessions: others.filter { $0.status == .waiting && $0.isLive == true }),
            HomeSection(title: "Unread", sessions: unread.filter { !$0.status.isBusy }),
            HomeSection(title: "Working", sessions: others.filter { $0.status == .running }),
        ].filter { !$0.sessions.isEmpty }
    }
}

extension Session {
    /// What a list says under the title: the present step, or how an unread turn ended.
    public var news: String? { status.isBusy ? step : isUnread == true ? lastReply : nil }
    public var unreadChanges: String? { isUnread == true ? lastChanges?.summary : nil }
}

extension ToolUse {
    /// The call in a few words, for `Session.step`.
    package func step(in folder: String) -> String {
        let call = ToolCall(self, result: nil, progress: .running, in: folder)
        return input["description"]?.string.map { Wording.oneLine($0, limit: 120) } ?? "\(call.name): \(call.subject)"
    }
}

public enum HomePhrase {
    public static let taskPrompt = "What should Claude do?"
    public static let select = "Select"
    public static let sideQuestion = "Ask a side question"
    public static let sideHint = "Claude answers from the conversation so far. The turn goes on, and nothing is kept."
    public static let find = "Find in this session"
    public static let context = "Context"
    public static let compactHint = "Compact replaces the conversation so far with a summary, which frees space."
    public static let denyAndSay = "Deny and say this"
    public static let deleteSeveral =
        "Delete the selected sessions? Any that are working are stopped. You can restore them from the trash."

    public static func next(_ title: String) -> String { "Next: \(title)" }
}

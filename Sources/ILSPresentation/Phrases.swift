/// Sentences that both apps show. Commands stand between backticks.
public enum Phrase {
    public static let pairing =
        "Connect to the Claude Code on your machine. This device will be able to run commands there."
    public static let pairingCode = "To get one, run `ils pair` on that machine."
    public static let devices = "Each of these can run commands on this machine. To add one, run `ils pair` there."
    public static let offline = "Not connected. This will catch up when the server answers again."
    public static let untrusted =
        "This folder’s own settings, CLAUDE.md, hooks and MCP servers are off until you trust it."
    public static let fork =
        "The fork remembers everything so far, and works in the same folder. This session stays as it is."
    public static let deleted = "The session is in the trash."
    public static let welcome = "What should Claude do?"
    public static let alwaysAllow = "Yes, and don’t ask again"
    public static let denyReason = "Reason to deny (optional)"
    public static let takeBack = "Take back"
    public static let stepLimit = "Step limit"
    public static let systemPrompt = "Added to Claude Code’s own instructions."

    public static func trust(_ path: String) -> String {
        "Trust \(path)? Programs that its settings name will run without asking."
    }

    public static func revoke(_ device: String) -> String {
        "Revoke \(device)? It will need a new code to connect again."
    }
}

/// What a list says when it has nothing to show.
public struct EmptyNote: Equatable, Sendable {
    public let title: String
    public let advice: String

    public static func sessions(isTrash: Bool, isSearch: Bool) -> EmptyNote {
        if isTrash {
            return EmptyNote(title: "The trash is empty", advice: "Deleted sessions wait here until you restore them.")
        }
        if isSearch {
            return EmptyNote(
                title: "Nothing found", advice: "No session has this in its name, first message or folder.")
        }
        return EmptyNote(title: "No sessions yet", advice: "Start one in any folder of this machine.")
    }
}

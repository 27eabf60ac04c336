import Foundation
import ILSShared

/// The fields of the form for a hook, as they are typed.
public struct HookForm: Codable, Equatable, Sendable {
    public static let types = [
        Choice(id: "command", label: "Run a command"), Choice(id: "prompt", label: "Ask a model"),
        Choice(id: "agent", label: "Ask a subagent"), Choice(id: "http", label: "Post to a URL"),
    ]
    public static let matcherHint = "Such as `Bash` or `Edit|Write`. Leave it empty to run the hook every time."
    public static let actionLabel = "Command, prompt or URL"
    public static let timeoutLabel = "Timeout in seconds"
    public static let warning = "Hooks run on the server with your rights, without asking."

    public var event = "PostToolUse"
    public var matcher = ""
    public var type = "command"
    public var action = ""
    public var timeout = ""

    public init(_ hook: HookDefinition? = nil) {
        guard let hook else { return }
        (event, matcher, type, action) = (hook.event, hook.matcher ?? "", hook.type, hook.action)
        timeout = hook.timeout.map { JSONNode(.number($0)).oneLine } ?? ""
    }

    /// An event that Claude Code does not have stays among them, so that the form shows what the file says.
    public func choices(of events: [HookEvent]) -> [Choice] {
        let known = events.map { Choice(id: $0.name, label: "\($0.name): \($0.summary)") }
        return known.contains { $0.id == event } ? known : [Choice(id: event, label: event)] + known
    }

    /// Throws with the name of the field that is wrong.
    public func definition() throws(APIError) -> HookDefinition {
        let (seconds, pattern) = (
            timeout.trimmingCharacters(in: .whitespaces), matcher.trimmingCharacters(in: .whitespaces)
        )
        guard seconds.isEmpty || Double(seconds)?.isFinite == true else {
            throw APIError(.validation, "The timeout must be a number of seconds, or empty.")
        }
        return HookDefinition(event: event, matcher: pattern, type: type, action: action, timeout: Double(seconds))
    }
}

extension Hook {
    public var title: String {
        [definition.event, definition.matcher ?? ""].filter { !$0.isEmpty }.joined(separator: " · ")
    }
    public var typeLabel: String { HookForm.types.first { $0.id == definition.type }?.label ?? definition.type }
    public var isEditable: Bool { HookForm.types.contains { $0.id == definition.type } }
    public var deletionQuestion: String { "Delete this \(definition.event) hook? You can undo this in the history." }
}

extension EmptyNote {
    public static let hooks = EmptyNote(
        title: "No hooks in this scope", advice: "A hook runs by itself, such as a formatter after each edit.")
}

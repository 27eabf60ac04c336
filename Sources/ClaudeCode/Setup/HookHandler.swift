import ILSShared

/// One hook as it is written in a settings file: `hooks` → event → a group with a matcher → the handler.
package struct HookHandler: Sendable {
    package static let root = ["hooks"]
    /// The member that says what a handler does, for each type that the form knows.
    private static let actionKeys = ["command": "command", "prompt": "prompt", "agent": "prompt", "http": "url"]

    package let event: String
    package let matcher: String?
    package let json: JSONNode
    private var position = (group: 0, handler: 0)

    package static func all(in settings: JSONNode) -> [HookHandler] {
        (settings[root]?.members ?? []).flatMap { event in
            event.elements.enumerated().flatMap { index, group in
                (group["hooks"]?.elements ?? []).enumerated().map {
                    HookHandler(event: event.key, matcher: group["matcher"]?.string, json: $1, position: (index, $0))
                }
            }
        }
    }

    /// Keeps the members of `old` that a definition does not have, such as `async`, unless the type changes.
    package static func make(_ definition: HookDefinition, updating old: JSONNode?) throws -> HookHandler {
        guard let actionKey = actionKeys[definition.type] else {
            throw APIError(.validation, "The type must be command, prompt, agent or http.")
        }
        let own: [(String, JSONNode?)] = [
            ("type", .string(definition.type)), (actionKey, .string(definition.action)),
            ("timeout", definition.timeout.map { JSONNode(.number($0)) }),
        ]
        let others = old?["type"]?.string == definition.type ? old?.members ?? [] : []
        if others.contains(where: { $0.key == "args" }), old?[actionKey]?.string != definition.action {
            throw APIError(
                .validation, "This hook has arguments that the form does not show. Change it in the settings editor.")
        }
        let kept = others.filter { member in !own.contains { $0.0 == member.key } }.map { ($0.key, Optional($0)) }
        let matcher = definition.matcher?.isEmpty == false ? definition.matcher : nil
        return HookHandler(event: definition.event, matcher: matcher, json: .object(own + kept))
    }

    /// Tells the masking that this is a handler.
    package var maskPath: [String] { Self.root + [event, "hooks"] }

    /// Settings with this hook alone.
    package var settings: JSONNode { .object([("hooks", .object([(event, .array([group]))]))]) }

    package func with(_ json: JSONNode) -> HookHandler {
        HookHandler(event: event, matcher: matcher, json: json, position: position)
    }

    package var definition: HookDefinition {
        let type = json["type"]?.string ?? ""
        let action = Self.actionKeys[type].flatMap { json[$0]?.string } ?? json.oneLine
        return HookDefinition(
            event: event, matcher: matcher, type: type, action: action, timeout: json["timeout"]?.number)
    }

    package func add(to document: inout JSONDocument) throws { try document.append(group, to: Self.root + [event]) }

    /// Puts `new` in this hook's place, or after the others if it has another event or matcher. Nil removes the hook.
    package func replace(with new: HookHandler?, in document: inout JSONDocument) throws {
        let path = Self.root + [event]
        let staysInGroup = new?.event == event && new?.matcher ?? "" == matcher ?? ""
        var groups = document.root[path]?.elements ?? []
        let old = groups[position.group]
        var handlers = old["hooks"]?.elements ?? []
        if let new, staysInGroup {
            handlers[position.handler] = new.json
        } else {
            handlers.remove(at: position.handler)
        }
        groups[position.group] = .object(old.members.map { ($0.key, $0.key == "hooks" ? .array(handlers) : $0) })
        if handlers.isEmpty { groups.remove(at: position.group) }
        try document.set(path, to: groups.isEmpty ? nil : .array(groups))
        if !staysInGroup { try new?.add(to: &document) }
        try document.removeIfEmpty(Self.root)
    }

    private var group: JSONNode { .object([("matcher", matcher.map(JSONNode.string)), ("hooks", .array([json]))]) }
}

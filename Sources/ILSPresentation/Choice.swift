import ILSShared

/// One entry of a menu.
public struct Choice: Hashable, Identifiable, Sendable {
    public let id: String
    public let label: String

    package init(id: String, label: String) {
        self.id = id
        self.label = label
    }

    /// The first choice has an empty id and means no model. `chosen` is included even if Claude Code does not list it,
    /// so that saving the form does not lose it.
    package static func models(_ models: [ClaudeModel], none: String, chosen: String) -> [Choice] {
        let listed = models.filter { $0.id != "default" }.map { Choice(id: $0.id, label: $0.name) }
        let offered = [Choice(id: "", label: none)] + listed
        return offered.contains { $0.id == chosen } ? offered : offered + [Choice(id: chosen, label: chosen)]
    }
}

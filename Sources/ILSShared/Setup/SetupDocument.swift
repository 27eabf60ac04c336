/// A Markdown file that defines a subagent, or that Claude Code reads as memory.
public struct SetupDocument: Codable, Hashable, Identifiable, Sendable {
    public enum Kind: String, Codable, CaseIterable, Sendable {
        case subagent, memory
    }

    public var id: String
    public var kind: Kind
    public var name: String
    public var description: String?
    public var path: String
    /// Why Claude Code does not use it, if it does not.
    public var note: String?

    package init(id: String, kind: Kind, name: String, description: String?, path: String) {
        (self.id, self.kind, self.name, self.description, self.path) = (id, kind, name, description, path)
    }
}

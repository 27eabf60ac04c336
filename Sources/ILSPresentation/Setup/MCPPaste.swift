import ILSShared

/// MCP servers as a README gives them: a whole config file, some of its members, or one bare entry.
public struct MCPPaste: Equatable, Sendable {
    /// A bare entry has no name yet. Open it in an `MCPForm` to ask for one.
    public private(set) var servers: [MCPDefinition] = []
    /// Nil while the text is empty.
    public private(set) var problem: String?

    public init(_ text: String) {
        guard let first = text.first(where: { !$0.isWhitespace }) else { return }
        do {
            let root = try JSONDocument(text: first == "\"" ? "{\(text)}" : text).root
            let isBare = root["command"]?.string != nil || root["url"]?.string != nil
            let holder = root["mcpServers"] ?? root[["mcp", "servers"]] ?? root["servers"] ?? root
            let entries = isBare ? [root] : holder.members
            problem = entries.isEmpty ? "There is no server in this." : entries.lazy.compactMap(Self.problem).first
            if problem == nil { servers = entries.map(Self.definition) }
        } catch {
            problem = error.description
        }
    }

    /// Other MCP clients allow a URL without a `type`.
    private static func definition(of entry: JSONNode) -> MCPDefinition {
        var definition = MCPDefinition(entry: entry)
        definition.name = entry.key.isEmpty ? nil : entry.key.replacing(/[^A-Za-z0-9_-]+/, with: "-")
        let isHTTP = definition.type.map { $0.rawValue.lowercased().hasPrefix("streamable") } ?? (definition.url != nil)
        definition.type = isHTTP ? .http : definition.type ?? .stdio
        return definition
    }

    private static func problem(in entry: JSONNode) -> String? {
        let problem = MCPRules.shapeProblem(in: entry) ?? MCPRules.problem(in: definition(of: entry))
        return problem.map { entry.key.isEmpty ? $0 : "\(entry.key): \($0)" }
    }
}

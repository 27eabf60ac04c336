import ILSShared

extension MCPDefinition {
    /// The entry for `mcpServers`: `old` with the members that this definition has, and the others as they were.
    package func entry(updating old: JSONNode?) throws -> JSONNode {
        var entry = try JSONDocument(text: old?.kind == .object ? old?.oneLine ?? "" : "")
        if let type = type ?? impliedType(replacing: old),
            old == nil || type != MCPDefinition(entry: entry.root).type ?? .stdio
        {
            for key in type == .stdio ? ["url", "headers"] : ["command", "args", "env"] {
                try entry.set([key], to: nil)
            }
            try entry.set(["type"], to: .string(type.rawValue))
        }
        for (key, value) in members where !value.children.isEmpty || value.string != nil || old?[key] != nil {
            try entry.update([key], to: value)
        }
        for (key, value) in (extra ?? [:]).sorted(by: { $0.key < $1.key }) {
            try entry.update([key], to: JSONNode(value))
        }
        return entry.root
    }

    /// Whether the entry keeps headers that this definition did not give, and now sends them to another server.
    package func redirectsHeaders(in entry: JSONNode, from old: JSONNode?) -> Bool {
        headers == nil && entry["headers"]?.children.isEmpty == false && Self.origin(of: entry) != Self.origin(of: old)
    }

    /// The scheme, host and port. A url can hold `${VARIABLE}`, which `URL` would refuse.
    private static func origin(of entry: JSONNode?) -> [Substring]? {
        entry?["url"]?.string.map { Array($0.lowercased().split(whereSeparator: "/?#".contains).prefix(2)) }
    }

    private func impliedType(replacing old: JSONNode?) -> MCPTransport? {
        if command != nil { return .stdio }
        return url != nil && (old?["url"] == nil || old?["type"] == nil) ? .http : nil
    }

    private var members: [(String, JSONNode)] {
        let object = { (pairs: [String: String]) in JSONNode(.object(pairs.mapValues(JSONValue.string))) }
        let members: [(String, JSONNode?)] = [
            ("command", command.map(JSONNode.string)), ("args", args.map { .array($0.map(JSONNode.string)) }),
            ("env", env.map(object)), ("url", url.map(JSONNode.string)), ("headers", headers.map(object)),
        ]
        return members.compactMap { key, value in value.map { (key, $0) } }
    }
}

import ClaudeCode
import ILSPresentation
import ILSShared

/// A server as it stands in its file, secrets and all.
struct MCPEntry: Sendable {
    let name: String
    let location: ConfigLocation
    let json: JSONNode
    /// `managed` or `plugin` for a server that is in none of the user's own files, and so cannot be changed.
    var provider: ConfigScope?

    var scope: ConfigScope { provider ?? location.scope }

    /// Tells the masking that this is a server's entry.
    static let maskPath = ["mcpServers", "server"]

    var id: String {
        let folder = location.scope == .local ? location.folder?.root : location.folder?.path
        return Identifier.derived(from: "mcp:\(scope.rawValue):\(folder ?? ""):\(name)")
    }

    func server(revealing: Bool) -> MCPServer {
        let shown = MCPDefinition(entry: revealing ? json : SecretJSON.masked(json, at: Self.maskPath))
        var server = MCPServer(id: id, name: name, scope: scope)
        server.type = shown.type ?? .stdio
        server.command = shown.command
        server.args = shown.args
        server.env = shown.env
        (server.url, server.headers) = (shown.url, shown.headers)
        return server
    }

    /// Writes the members that the definition has into the entry at `path`, and leaves the others.
    static func apply(_ definition: MCPDefinition, at path: [String], in document: inout JSONDocument) throws {
        let old = document.root[path]
        var entry = try JSONDocument(text: old?.kind == .object ? old?.oneLine ?? "" : "")
        let type = definition.type ?? impliedType(of: definition, replacing: old)
        if let type, old == nil || type != MCPDefinition(entry: entry.root).type ?? .stdio {
            for key in type == .stdio ? ["url", "headers"] : ["command", "args", "env"] {
                try entry.set([key], to: nil)
            }
            try entry.set(["type"], to: .string(type.rawValue))
        }
        for (key, value) in members(of: definition)
        where !value.children.isEmpty || value.string != nil || old?[key] != nil {
            try entry.update([key], to: value)
        }
        for (key, value) in (definition.extra ?? [:]).sorted(by: { $0.key < $1.key }) {
            try entry.update([key], to: JSONNode(value))
        }
        let real = try SecretJSON.unmasked(entry.root, from: old, at: maskPath)
        if let problem = MCPRules.problem(inEntry: real) { throw APIError(.validation, problem) }
        if definition.headers == nil, real["headers"]?.children.isEmpty == false, origin(of: real) != origin(of: old) {
            throw APIError(
                .validation,
                "The url leads to another server, which would be sent this one’s headers. "
                    + "Give the headers too, or `{}` for none.")
        }
        try document.update(path, to: real)
    }

    /// The scheme, host and port. A url can hold `${VARIABLE}`, which `URL` would refuse.
    private static func origin(of entry: JSONNode?) -> [Substring]? {
        entry?["url"]?.string.map { Array($0.lowercased().split(whereSeparator: "/?#".contains).prefix(2)) }
    }

    /// A secret can come back in what a server or the CLI says about it.
    func hidingSecrets(in message: String) -> String {
        let secrets = SecretJSON.hiddenValues(in: json, at: Self.maskPath).filter {
            $0.count >= 6 && !$0.hasPrefix("/")
        }
        return SecretText.masked(secrets.reduce(message) { $0.replacing($1, with: SecretText.mask) })
    }

    private static func impliedType(of definition: MCPDefinition, replacing old: JSONNode?) -> MCPTransport? {
        if definition.command != nil { return .stdio }
        return definition.url != nil && (old?["url"] == nil || old?["type"] == nil) ? .http : nil
    }

    private static func members(of definition: MCPDefinition) -> [(String, JSONNode)] {
        let object = { (pairs: [String: String]) in JSONNode(.object(pairs.mapValues(JSONValue.string))) }
        let members: [(String, JSONNode?)] = [
            ("command", definition.command.map(JSONNode.string)),
            ("args", definition.args.map { .array($0.map(JSONNode.string)) }), ("env", definition.env.map(object)),
            ("url", definition.url.map(JSONNode.string)), ("headers", definition.headers.map(object)),
        ]
        return members.compactMap { key, value in value.map { (key, $0) } }
    }
}

import ClaudeCode
import ILSCore
import ILSPresentation
import ILSShared

/// An MCP server's entry as written in its file, with secrets unmasked.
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
        let real = try SecretJSON.unmasked(definition.entry(updating: old), from: old, at: maskPath)
        if let problem = MCPRules.problem(inEntry: real) { throw APIError(.validation, problem) }
        if definition.redirectsHeaders(in: real, from: old) {
            throw APIError(
                .validation,
                "The url leads to another server, which would be sent this one’s headers. "
                    + "Give the headers too, or `{}` for none.")
        }
        try document.update(path, to: real)
    }

    /// Masks the entry's secrets in a message, since a server or the CLI may echo them.
    func hidingSecrets(in message: String) -> String {
        let secrets = SecretJSON.hiddenValues(in: json, at: Self.maskPath).filter {
            $0.count >= 6 && !$0.hasPrefix("/")
        }
        return SecretText.masked(secrets.reduce(message) { $0.replacing($1, with: SecretText.mask) })
    }

}

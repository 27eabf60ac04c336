import ILSShared

/// The settings files that apply in a folder, from lowest to highest precedence. They are as written on disk until
/// `apply` is given Claude Code's interpretation of them.
package struct SettingsStack: Sendable {
    package struct Layer: Sendable {
        package let location: ConfigLocation
        package let file: ClaudeFile
        /// Empty if Claude Code ignores the file.
        package internal(set) var root = JSONNode.object()
        /// Why Claude Code ignores the file, if it does.
        package var problem: String?
    }

    package private(set) var layers: [Layer]

    /// Blocks the calling thread.
    package init(home: ClaudeHome, folder: ProjectFolder?) {
        var files = ConfigLocation.all(in: folder).map { ($0, home.settings(at: $0)) }
        if let folder, folder.path != folder.localSettingsOwner {
            // Below the top of a repository, a folder's own local file is still read, though no longer written.
            files.insert((.local(folder), ClaudeFile(.settings, "\(folder.path)/.claude/settings.local.json")), at: 2)
        }
        var seen = Set<ClaudeFile>()
        layers = files.filter { seen.insert($1).inserted }.map(Self.layer)
    }

    /// The members of an object such as `enabledPlugins`, from all layers.
    package func merged(_ key: String) -> [String: JSONNode] {
        Dictionary(layers.flatMap { $0.root[key]?.members ?? [] }.map { ($0.key, $0) }) { $1 }
    }

    /// The settings that limit which MCP servers may be used, apart from a ban by name, which is how one is switched
    /// off.
    package var serverPolicy: JSONNode {
        let lists = { (key: String) in layers.compactMap { $0.root[key]?.elements } }
        let allowed = lists("allowedMcpServers")
        let denied = lists("deniedMcpServers").joined().filter { $0["serverName"] == nil }
        return .object([
            ("allowedMcpServers", allowed.isEmpty ? nil : .array(Array(allowed.joined()))),
            ("deniedMcpServers", denied.isEmpty ? nil : .array(denied)),
        ])
    }

    package var namesDefaultMode: Bool { layers.contains { $0.root[["permissions", "defaultMode"]] != nil } }

    /// Reduces one layer to the parts that Claude Code accepts.
    package mutating func apply(_ reading: SettingsReading, toLayer index: Int) {
        layers[index].root = reading.accepted.map { JSONNode($0) } ?? .object()
        layers[index].problem = reading.errors.first.map { "Claude Code ignores \(layers[index].file.path). \($0)" }
    }

    package func expectUsable() throws { for layer in layers { try layer.expectUsable() } }

    private static func layer(at location: ConfigLocation, from file: ClaudeFile) -> Layer {
        var layer = Layer(location: location, file: file)
        do {
            layer.root = try file.document().root
        } catch {
            layer.problem = "\(file.path) cannot be read. \(error)"
        }
        return layer
    }
}

extension SettingsStack.Layer {
    /// Throws if Claude Code ignores this file, because a change to it would seem to succeed but have no effect.
    package func expectUsable() throws {
        if let problem { throw APIError(.conflict, "\(problem) Fix it first.") }
    }

    package static func pathOfRules(_ behavior: PermissionRule.Behavior) -> [String] {
        ["permissions", behavior.rawValue]
    }

    /// A server from `.mcp.json` can also have been turned down when Claude Code asked about it.
    package func bans(server name: String, scope: ConfigScope) -> Bool {
        root["deniedMcpServers"]?.elements.contains { $0["serverName"]?.string == name } == true
            || (scope == .project && root[MCPState.rejectedKey]?.strings.contains(name) == true)
    }
}

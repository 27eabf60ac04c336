import HostSystem
import ILSShared

/// One record of `installed_plugins.json`.
package struct InstalledPlugin: Codable, Hashable, Sendable {
    /// As `name@marketplace`.
    package let id: String
    package let scope: ConfigScope
    package let projectPath: String?
    package let installPath: String
    package let version: String?
    /// The record as the CLI wrote it.
    let record: JSONValue

    package var name: String { String(id.prefix { $0 != "@" }) }
    package var marketplace: String { String(id.drop { $0 != "@" }.dropFirst()) }

    init?(id: String, record: JSONNode) {
        guard let installPath = record["installPath"]?.string else { return nil }
        self.id = id
        self.installPath = installPath
        self.record = record.value
        scope = record["scope"]?.string.map(ConfigScope.init) ?? .user
        projectPath = record["projectPath"]?.string
        version = record["version"]?.string
    }

    /// Whether both are the same plugin in the same place, whatever their versions.
    package func hasPlace(of other: InstalledPlugin) -> Bool {
        (id, scope, projectPath) == (other.id, other.scope, other.projectPath)
    }

    /// Blocks the calling thread.
    package func applies(in folder: ProjectFolder?) -> Bool {
        guard let projectPath else { return true }
        return folder.map { ProjectFolder(projectPath, home: $0.home).root == $0.root } ?? false
    }

    /// Blocks the calling thread.
    package func location(home: String) -> ConfigLocation {
        guard let folder = projectPath.map({ ProjectFolder($0, home: home) }) else { return .user }
        return scope == .local ? .local(folder) : .project(folder)
    }

    /// Blocks the calling thread.
    package var description: String? { Self.manifest(in: installPath)?["description"]?.string }

    /// The MCP servers that it brings, with the names that Claude Code gives them. Blocks the calling thread.
    package var servers: [(name: String, entry: JSONNode)] {
        let declared =
            Self.manifest(in: installPath)?["mcpServers"].map { $0.kind == .array ? $0.elements : [$0] } ?? []
        let lists = ([JSONNode.string(".mcp.json")] + declared).compactMap { item in
            item.string.map { try? readPluginFile("\(installPath)/\($0)") } ?? item
        }
        var seen: Set<String> = []
        return lists.flatMap { ($0["mcpServers"] ?? $0).members }.filter { seen.insert($0.key).inserted }
            .map { ("plugin:\(name):\($0.key)", $0) }
    }

    static func manifest(in folder: String) -> JSONNode? { try? readPluginFile("\(folder)/.claude-plugin/plugin.json") }

    /// Makes this version the installed one again, for which the CLI has no command. Blocks the calling thread.
    package func reinstate(in installed: inout JSONDocument) throws {
        guard Files.isFolder(installPath) else {
            throw APIError(.conflict, "Claude Code no longer has the earlier version of \(name).")
        }
        let records = (installed.root[["plugins", id]]?.elements ?? []).map { other in
            InstalledPlugin(id: id, record: other)?.hasPlace(of: self) == true ? JSONNode(record) : other
        }
        try installed.set(["plugins", id], to: .array(records))
        // Remove the marker that would make the CLI delete the folder.
        Files.discard("\(installPath)/.orphaned_at")
    }
}

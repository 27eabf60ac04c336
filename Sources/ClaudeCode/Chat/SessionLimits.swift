import HostSystem
import ILSShared

/// What ILS adds to the user's own settings in a chat: the session's grants, and what its tools and servers may not do.
package struct SessionLimits: Codable, Equatable, Sendable {
    package let grants: Grants
    /// Whether no MCP server may start at all, because a `.mcp.json` cannot be read.
    package let blocksAllServers: Bool
    /// True if the settings files switch hooks off, and with them `ToolHold`.
    package let disablesHooks: Bool?
    private let heldBackServers: [String]
    private let dataFolder: String
    private let asksBeforeEveryCommand: Bool
    private let allowsBypass: Bool

    /// Computes the limits. Tools are denied the entries of `dataFolder` whose names start with "b" to "z".
    /// Blocks the calling thread.
    package init(
        in folder: ProjectFolder, home: ClaudeHome, servers: ProjectServers, grants: Grants, dataFolder: String,
        mode: PermissionMode?, allowsBypass: Bool
    ) {
        self.grants = grants
        self.dataFolder = dataFolder
        self.allowsBypass = allowsBypass
        heldBackServers = servers.all.filter { $0.decision != .approved }.map(\.name)
        // With a managed file the CLI starts no server but those in it, and refuses the flag that blocks the rest.
        blocksAllServers = !servers.unreadableFiles.isEmpty && !ManagedServers.exist

        let layers = SettingsStack(home: home, folder: folder).layers
        disablesHooks = layers.compactMap { $0.root["disableAllHooks"]?.bool }.last
        // The CLI runs `grep -r` or `cat *` in its working folders without asking, and deny rules do not apply to the
        // files that those commands read.
        let added = layers.flatMap {
            $0.root[["permissions", "additionalDirectories"]]?.strings ?? []
        }
        let reachesData = ([folder.path] + grants.folders + added).contains { name in
            let path = Files.expandingTilde(name, home: folder.home)
            guard let real = try? Files.resolve(path.hasPrefix("/") ? path : "\(folder.path)/\(path)") else {
                return false
            }
            return real == "/" || (dataFolder + "/").utf8.starts(with: (real + "/").utf8)
        }
        asksBeforeEveryCommand = reachesData && mode != .bypassPermissions
    }

    /// Whether these limits can be applied to a process that was started with `old`. A running process can block more
    /// servers, but cannot start one that it was told to block.
    package func canReplace(_ old: SessionLimits) -> Bool {
        blocksAllServers == old.blocksAllServers && Set(old.heldBackServers).isSubset(of: heldBackServers)
    }

    /// The limits that must apply from the moment that the process starts. Other users can read a command line, so the
    /// grants are left out.
    func arguments(hooks: JSONValue) -> [String] {
        let settings: JSONValue = [
            MCPState.rejectedKey: Self.list(heldBackServers), "permissions": .object(bypass), "hooks": hooks,
        ]
        return ["--settings=\(JSONNode(settings).oneLine)"] + (blocksAllServers ? ["--strict-mcp-config"] : [])
    }

    var request: JSONValue {
        let pattern = "/" + Grants.escaping(#"\*?[]"#, in: dataFolder) + "/[b-z]*"
        let permissions: [String: JSONValue] = [
            "allow": Self.list(grants.rules), "additionalDirectories": Self.list(grants.folders),
            "deny": Self.list(["Read", "Edit"].map { Grants.rule(for: $0, content: pattern) }),
            "ask": Self.list(asksBeforeEveryCommand ? ["Bash", "Monitor"] : []),
        ]
        let settings: JSONValue = [
            MCPState.rejectedKey: Self.list(heldBackServers),
            "permissions": .object(permissions.merging(bypass) { $1 }),
        ]
        return ["subtype": "apply_flag_settings", "settings": settings]
    }

    /// With this, the CLI falls back to asking where the user's default mode is to bypass.
    private var bypass: [String: JSONValue] { allowsBypass ? [:] : ["disableBypassPermissionsMode": "disable"] }

    private static func list(_ texts: [String]) -> JSONValue { .array(texts.map(JSONValue.string)) }
}

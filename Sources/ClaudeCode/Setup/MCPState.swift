import ILSShared

/// What `.claude.json` says about MCP servers, in the same shape and without anything else.
package struct MCPState: Sendable {
    static let disabledKey = "disabledMcpServers"
    static let approvedKey = "enabledMcpjsonServers"
    static let rejectedKey = "disabledMcpjsonServers"

    package let root: JSONNode

    package init(_ state: JSONNode) {
        let filled = { (node: JSONNode?) in node?.children.isEmpty == false ? node : nil }
        let projects = (state["projects"]?.members ?? []).map { project in
            let members = ["mcpServers", Self.disabledKey, Self.rejectedKey].map { ($0, filled(project[$0])) }
            return (project.key, filled(.object(members)))
        }
        root = .object([("mcpServers", filled(state["mcpServers"])), ("projects", filled(.object(projects)))])
    }

    /// The projects in which a server is switched off.
    package func folders(disabling name: String, scope: ConfigScope) -> [String] {
        let keys = scope == .project ? [Self.disabledKey, Self.rejectedKey] : [Self.disabledKey]
        let projects = root["projects"]?.members ?? []
        return projects.filter { project in keys.contains { project[$0]?.strings.contains(name) == true } }.map(\.key)
    }
}

extension ClaudeHome {
    /// The file with a scope's servers, and the key path to them inside it.
    package func servers(at location: ConfigLocation) -> (file: ClaudeFile, path: [String]) {
        switch location {
        case .user: (state, ["mcpServers"])
        case .project(let folder): (ClaudeFile(.projectServers, "\(folder.path)/.mcp.json"), ["mcpServers"])
        case .local(let folder): (state, ["projects", folder.root, "mcpServers"])
        }
    }
}

/// Claude Code has no command that switches a server off, only these lists.
extension JSONDocument {
    /// Enables or disables a server for one project, in `.claude.json`.
    package mutating func setServer(_ name: String, isEnabled: Bool, inRoot folder: String) throws {
        try set(.string(name), isListed: !isEnabled, at: ["projects", folder, MCPState.disabledKey])
        if isEnabled { try set(.string(name), isListed: false, at: ["projects", folder, MCPState.rejectedKey]) }
    }

    /// Enables or disables a server in a settings file, wherever that file applies.
    package mutating func setServer(_ name: String, isEnabled: Bool) throws {
        try set(.object([("serverName", .string(name))]), isListed: !isEnabled, at: ["deniedMcpServers"])
        if isEnabled { try set(.string(name), isListed: false, at: [MCPState.rejectedKey]) }
    }

    package mutating func set(_ element: JSONNode, isListed: Bool, at path: [String]) throws {
        if let list = root[path], list.kind != .array { throw problem("\(list.key) must be a list.", at: list) }
        let elements = root[path]?.elements ?? []
        guard elements.contains(element) != isListed else { return }
        try set(path, to: .array(isListed ? elements + [element] : elements.filter { $0 != element }))
    }
}

import ILSShared

extension ILSClient {
    /// With a project and no scope, those of all three scopes. It starts no server.
    public func mcpServers(
        scope: ConfigScope? = nil, projectId: String? = nil, page: Int = 1, limit: Int = 500
    ) async throws -> Page<MCPServer> {
        try await call(
            Routes.mcpServers, query: ["scope": scope?.rawValue, "projectId": projectId, "page": page, "limit": limit])
    }

    /// Fails with `NOT_FOUND` if there is no such server.
    public func mcpServer(
        _ name: String, scope: ConfigScope? = nil, projectId: String? = nil, reveal: Bool = false
    ) async throws -> MCPServer {
        try await call(
            Routes.mcpServer, id: name,
            query: ["scope": scope?.rawValue, "projectId": projectId, "reveal": reveal ? true : nil])
    }

    /// Lets a server of the project's `.mcp.json` start.
    @discardableResult
    public func approveMCPServer(_ server: MCPServer) async throws -> MCPServer {
        try await call(
            Routes.approveMCPServer, id: server.name, query: ["projectId": server.projectId], isSafeToRepeat: true)
    }

    /// Writes it to Claude Code's configuration.
    @discardableResult
    public func addMCPServer(_ definition: MCPDefinition) async throws -> MCPServer {
        try await call(Routes.addMCPServer, body: definition)
    }

    /// Another name in `change` renames it. It stays in its scope.
    @discardableResult
    public func updateMCPServer(_ server: MCPServer, with change: MCPDefinition) async throws -> MCPServer {
        var change = change
        (change.scope, change.projectId) = (server.scope, server.projectId)
        return try await call(Routes.updateMCPServer, id: server.name, body: change)
    }

    /// It can be undone with `undoConfigChange`.
    public func deleteMCPServer(_ server: MCPServer) async throws {
        _ = try await call(Routes.deleteMCPServer, id: server.name, query: place(of: server))
    }

    /// For the project that the server was listed for or, without one, for all.
    public func setMCPServer(_ server: MCPServer, enabled: Bool) async throws {
        let route = enabled ? Routes.enableMCPServer : Routes.disableMCPServer
        _ = try await call(route, id: server.name, query: place(of: server), isSafeToRepeat: true)
    }

    /// Has Claude Code connect to it, and returns it with its `status` measured.
    public func checkMCPServer(_ server: MCPServer) async throws -> MCPServer {
        try await patient.call(Routes.checkMCPServer, id: server.name, query: place(of: server))
    }

    /// Checks the enabled servers of the user scope that have had no check lately, and returns all of that scope.
    @discardableResult
    public func checkDueMCPServers() async throws -> Page<MCPServer> {
        try await patient.call(Routes.checkDueMCPServers, query: ["limit": 500])
    }

    /// Searches by name. For the next page, give the last one's `nextCursor`.
    public func searchMCPRegistry(_ text: String, cursor: String? = nil) async throws -> Findings<MCPListing> {
        try await patient.call(Routes.searchMCPRegistry, query: ["q": text, "cursor": cursor])
    }

    private func place(of server: MCPServer) -> Query {
        ["scope": server.scope.rawValue, "projectId": server.projectId]
    }
}

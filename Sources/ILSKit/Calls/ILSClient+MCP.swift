import ILSShared

extension ILSClient {
    /// Lists the configured MCP servers without starting any. With a project and no scope, the list covers the `user`,
    /// `project` and `local` scopes.
    public func mcpServers(
        scope: ConfigScope? = nil, projectId: String? = nil, page: Int = 1, limit: Int = 500
    ) async throws -> Page<MCPServer> {
        try await call(
            Routes.mcpServers, query: ["scope": scope?.rawValue, "projectId": projectId, "page": page, "limit": limit])
    }

    /// Returns one MCP server. With a nil `scope`, it is the one of that name that Claude Code would use. Fails with
    /// `NOT_FOUND` if there is no such server.
    public func mcpServer(
        _ name: String, scope: ConfigScope? = nil, projectId: String? = nil, reveal: Bool = false
    ) async throws -> MCPServer {
        try await call(
            Routes.mcpServer, id: name,
            query: ["scope": scope?.rawValue, "projectId": projectId, "reveal": reveal ? true : nil])
    }

    /// Approves a server from the project's `.mcp.json`, so that Claude Code may start it. Retried.
    @discardableResult
    public func approveMCPServer(_ server: MCPServer) async throws -> MCPServer {
        try await call(
            Routes.approveMCPServer, id: server.name, query: ["projectId": server.projectId], isSafeToRepeat: true)
    }

    /// Adds an MCP server to Claude Code's configuration, and returns it as it was saved.
    @discardableResult
    public func addMCPServer(_ definition: MCPDefinition) async throws -> MCPServer {
        try await call(Routes.addMCPServer, body: definition)
    }

    /// Changes an MCP server. Fields that are nil or masked in `change` keep their values, and a different name renames
    /// the server. The scope and project in `change` are ignored: the server stays where it is.
    @discardableResult
    public func updateMCPServer(_ server: MCPServer, with change: MCPDefinition) async throws -> MCPServer {
        var change = change
        (change.scope, change.projectId) = (server.scope, server.projectId)
        return try await call(Routes.updateMCPServer, id: server.name, body: change)
    }

    /// Removes an MCP server from Claude Code's configuration. `undoConfigChange` restores it.
    public func deleteMCPServer(_ server: MCPServer) async throws {
        _ = try await call(Routes.deleteMCPServer, id: server.name, query: place(of: server))
    }

    /// Enables or disables a server for `server.projectId`, or everywhere if that is nil. Retried.
    public func setMCPServer(_ server: MCPServer, enabled: Bool) async throws {
        let route = enabled ? Routes.enableMCPServer : Routes.disableMCPServer
        _ = try await call(route, id: server.name, query: place(of: server), isSafeToRepeat: true)
    }

    /// Has Claude Code connect to a server, and returns the server with its new `status`. Waits up to five minutes.
    ///
    /// A project's server can be checked only once the project is trusted and the server is approved.
    public func checkMCPServer(_ server: MCPServer) async throws -> MCPServer {
        try await patient.call(Routes.checkMCPServer, id: server.name, query: place(of: server))
    }

    /// Begins a login to a server. `origin` is where a browser reaches ILS, so that the provider can send it back.
    public func startMCPLogin(_ server: MCPServer, origin: String? = nil) async throws -> MCPLogin {
        try await patient.call(
            Routes.startMCPLogin, id: server.name, query: place(of: server), body: MCPLoginRequest(origin: origin))
    }

    /// Completes a login with the address to which the provider sent the browser.
    @discardableResult
    public func finishMCPLogin(callbackUrl: String) async throws -> MCPServer {
        try await patient.call(Routes.finishMCPLogin, body: MCPLoginAnswer(callbackUrl: callbackUrl))
    }

    /// Checks the enabled `user` servers that have not been checked in the last 15 minutes, and returns all servers of
    /// that scope. Waits up to five minutes.
    @discardableResult
    public func checkDueMCPServers() async throws -> Page<MCPServer> {
        try await patient.call(Routes.checkDueMCPServers, query: ["limit": 500])
    }

    /// Searches the MCP registry by name. For the next page, pass the previous page's `nextCursor`. Waits up to five
    /// minutes.
    public func searchMCPRegistry(_ text: String, cursor: String? = nil) async throws -> Findings<MCPListing> {
        try await patient.call(Routes.searchMCPRegistry, query: ["q": text, "cursor": cursor])
    }

    private func place(of server: MCPServer) -> Query {
        ["scope": server.scope.rawValue, "projectId": server.projectId]
    }
}

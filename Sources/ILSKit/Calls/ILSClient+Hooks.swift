import ILSShared

extension ILSClient {
    /// Lists the hooks in a scope's settings file. Every scope but `user` needs a `projectId`.
    public func hooks(scope: ConfigScope = .user, projectId: String? = nil, reveal: Bool = false) async throws
        -> HookList
    {
        try await call(
            Routes.hooks, query: ["scope": scope.rawValue, "projectId": projectId, "reveal": reveal ? true : nil])
    }

    /// Fails with `VALIDATION_ERROR` if Claude Code would not use the hook.
    @discardableResult
    public func addHook(_ definition: HookDefinition, scope: ConfigScope = .user, projectId: String? = nil)
        async throws -> HookList
    {
        try await call(Routes.addHook, query: ["scope": scope.rawValue, "projectId": projectId], body: definition)
    }

    /// Fails with `NOT_FOUND` if the hook has changed since it was listed.
    @discardableResult
    public func updateHook(_ hook: Hook, to definition: HookDefinition) async throws -> HookList {
        try await call(Routes.updateHook, id: hook.id, query: place(of: hook), body: definition)
    }

    /// Removes a hook from its settings file. `undoConfigChange` restores it.
    public func deleteHook(_ hook: Hook) async throws {
        _ = try await call(Routes.deleteHook, id: hook.id, query: place(of: hook))
    }

    private func place(of hook: Hook) -> Query { ["scope": hook.scope.rawValue, "projectId": hook.projectId] }
}

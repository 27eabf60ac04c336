import ILSShared

extension ILSClient {
    /// Reads the settings file of a scope. Every scope but `user` needs a `projectId`.
    public func config(scope: ConfigScope = .user, projectId: String? = nil, reveal: Bool = false) async throws
        -> ConfigText
    {
        try await call(
            Routes.config, query: ["scope": scope.rawValue, "projectId": projectId, "reveal": reveal ? true : nil])
    }

    /// Replaces the text of a settings file. A secret that is still masked as `***` keeps its real value.
    ///
    /// Fails with `CONFLICT` if the file has changed since `revision` was read. A nil `revision` overwrites the file.
    @discardableResult
    public func saveConfig(
        _ text: String, revision: String?, scope: ConfigScope = .user, projectId: String? = nil
    ) async throws -> ConfigText {
        let update = ConfigUpdate(scope: scope, projectId: projectId, text: text, revision: revision)
        return try await call(Routes.saveConfig, body: update)
    }

    /// Checks the text of a settings file without saving it. Mistakes are returned in the result, not thrown. Retried.
    public func validateConfig(_ text: String, scope: ConfigScope? = nil, projectId: String? = nil) async throws
        -> ConfigValidation
    {
        try await call(
            Routes.validateConfig, body: ConfigUpdate(scope: scope, projectId: projectId, text: text),
            isSafeToRepeat: true)
    }

    /// Returns the effective settings: the user's, merged with a project's if `projectId` is given.
    public func effectiveSettings(projectId: String? = nil, reveal: Bool = false) async throws -> EffectiveSettings {
        try await call(Routes.effectiveSettings, query: ["projectId": projectId, "reveal": reveal ? true : nil])
    }

    /// Removes a permission rule from its settings file. `id` comes from `effectiveSettings` for the same project.
    public func removePermissionRule(_ id: String, projectId: String? = nil) async throws {
        _ = try await call(Routes.removePermissionRule, id: id, query: ["projectId": projectId])
    }

    /// Reads a scope's CLAUDE.md or, for the `local` scope, CLAUDE.local.md. A file that does not exist reads as empty.
    public func instructions(scope: ConfigScope = .user, projectId: String? = nil) async throws -> ConfigText {
        try await call(Routes.instructions, query: ["scope": scope.rawValue, "projectId": projectId])
    }

    /// Replaces the text of the file that `instructions` reads.
    ///
    /// Fails with `CONFLICT` if the file has changed since `revision` was read. A nil `revision` overwrites the file.
    @discardableResult
    public func saveInstructions(
        _ text: String, revision: String?, scope: ConfigScope = .user, projectId: String? = nil
    ) async throws -> ConfigText {
        let update = ConfigUpdate(scope: scope, projectId: projectId, text: text, revision: revision)
        return try await call(Routes.saveInstructions, body: update)
    }

    /// Lists the changes to skills, MCP servers, plugins and settings, newest first and without their diffs.
    public func configHistory(page: Int = 1, limit: Int = 50) async throws -> Page<ConfigChange> {
        try await call(Routes.configHistory, query: ["page": page, "limit": limit])
    }

    /// Returns one entry of `configHistory`, including its diff.
    public func configChange(_ id: String, reveal: Bool = false) async throws -> ConfigChange {
        try await call(Routes.configChange, id: id, query: ["reveal": reveal ? true : nil])
    }

    /// Undoes a change, and returns the new history entry that records the undo. Waits up to five minutes.
    ///
    /// Fails with `CONFLICT` if that would overwrite later edits, unless `revision` is the change's current `revision`.
    @discardableResult
    public func undoConfigChange(_ id: String, revision: String? = nil) async throws -> ConfigChange {
        try await patient.call(Routes.undoConfigChange, id: id, body: UndoRequest(revision: revision))
    }
}

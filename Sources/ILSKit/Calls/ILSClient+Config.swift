import ILSShared

extension ILSClient {
    /// A scope's settings file. Any scope but `user` needs a project.
    public func config(scope: ConfigScope = .user, projectId: String? = nil, reveal: Bool = false) async throws
        -> ConfigText
    {
        try await call(
            Routes.config, query: ["scope": scope.rawValue, "projectId": projectId, "reveal": reveal ? true : nil])
    }

    /// With a `revision`, it is refused as a conflict if the file has changed since.
    @discardableResult
    public func saveConfig(
        _ text: String, revision: String?, scope: ConfigScope = .user, projectId: String? = nil
    ) async throws -> ConfigText {
        let update = ConfigUpdate(scope: scope, projectId: projectId, text: text, revision: revision)
        return try await call(Routes.saveConfig, body: update)
    }

    /// Checks the text of a settings file, and saves nothing.
    public func validateConfig(_ text: String, scope: ConfigScope? = nil, projectId: String? = nil) async throws
        -> ConfigValidation
    {
        try await call(
            Routes.validateConfig, body: ConfigUpdate(scope: scope, projectId: projectId, text: text),
            isSafeToRepeat: true)
    }

    /// What the user's settings and, if one is given, a project's add up to.
    public func effectiveSettings(projectId: String? = nil, reveal: Bool = false) async throws -> EffectiveSettings {
        try await call(Routes.effectiveSettings, query: ["projectId": projectId, "reveal": reveal ? true : nil])
    }

    /// `id` is that of a rule in `effectiveSettings` for the same project.
    public func removePermissionRule(_ id: String, projectId: String? = nil) async throws {
        _ = try await call(Routes.removePermissionRule, id: id, query: ["projectId": projectId])
    }

    /// CLAUDE.md or, for the local scope, CLAUDE.local.md.
    public func instructions(scope: ConfigScope = .user, projectId: String? = nil) async throws -> ConfigText {
        try await call(Routes.instructions, query: ["scope": scope.rawValue, "projectId": projectId])
    }

    /// With a `revision`, it is refused as a conflict if the file has changed since.
    @discardableResult
    public func saveInstructions(
        _ text: String, revision: String?, scope: ConfigScope = .user, projectId: String? = nil
    ) async throws -> ConfigText {
        let update = ConfigUpdate(scope: scope, projectId: projectId, text: text, revision: revision)
        return try await call(Routes.saveInstructions, body: update)
    }

    /// Changes to skills, MCP servers, plugins and settings, newest first.
    public func configHistory(page: Int = 1, limit: Int = 50) async throws -> Page<ConfigChange> {
        try await call(Routes.configHistory, query: ["page": page, "limit": limit])
    }

    /// With its diff.
    public func configChange(_ id: String, reveal: Bool = false) async throws -> ConfigChange {
        try await call(Routes.configChange, id: id, query: ["reveal": reveal ? true : nil])
    }

    /// Returns the undo's own entry.
    @discardableResult
    public func undoConfigChange(_ id: String, revision: String? = nil) async throws -> ConfigChange {
        try await patient.call(Routes.undoConfigChange, id: id, body: UndoRequest(revision: revision))
    }
}

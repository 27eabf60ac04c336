import ILSShared

/// A skill is identified by its name or its id. `projectId` adds that project's skills, and applies its settings for
/// which skills are enabled.
extension ILSClient {
    /// Lists skills without their content. `search` matches words in the name or description.
    public func skills(
        search: String? = nil, projectId: String? = nil, page: Int = 1, limit: Int = 50
    ) async throws -> Page<Skill> {
        try await call(Routes.skills, query: ["search": search, "projectId": projectId, "page": page, "limit": limit])
    }

    /// Returns one skill, including its content and the `revision` to pass to `updateSkill`.
    public func skill(_ name: String, projectId: String? = nil) async throws -> Skill {
        try await call(Routes.skill, id: name, query: ["projectId": projectId])
    }

    /// Creates a skill. If `content` has no front matter, the server adds one with the name and the description.
    @discardableResult
    public func createSkill(
        name: String, description: String? = nil, content: String, scope: ConfigScope = .user, projectId: String? = nil
    ) async throws -> Skill {
        let skill = NewSkill(name: name, description: description, content: content, scope: scope, projectId: projectId)
        return try await call(Routes.createSkill, body: skill)
    }

    /// Replaces the text of SKILL.md. If `content` has no front matter, the file keeps its own unless `isWholeFile` is
    /// true.
    ///
    /// Fails with `CONFLICT` if the file has changed since `revision` was read. A nil `revision` overwrites the file.
    @discardableResult
    public func updateSkill(
        _ name: String, content: String, revision: String? = nil, isWholeFile: Bool = false, projectId: String? = nil
    ) async throws -> Skill {
        let update = SkillUpdate(content: content, revision: revision, isWholeFile: isWholeFile)
        return try await call(Routes.updateSkill, id: name, query: ["projectId": projectId], body: update)
    }

    /// Deletes a skill. `undoConfigChange` restores it.
    public func deleteSkill(_ name: String, projectId: String? = nil) async throws {
        _ = try await call(Routes.deleteSkill, id: name, query: ["projectId": projectId])
    }

    /// Enables or disables a skill, which stays installed. Disabling a plugin's skill fails with `CONFLICT`. Retried.
    public func setSkill(_ name: String, enabled: Bool, projectId: String? = nil) async throws {
        let route = enabled ? Routes.enableSkill : Routes.disableSkill
        _ = try await call(route, id: name, query: ["projectId": projectId], isSafeToRepeat: true)
    }

    /// Searches GitHub for skills. `limit` is at most 100. Waits up to five minutes.
    ///
    /// Fails with `RATE_LIMITED`, with a `retryAfter`, while GitHub limits the server's requests.
    public func searchSkills(_ text: String, page: Int = 1, limit: Int = 20) async throws -> Findings<SkillListing> {
        try await patient.call(Routes.searchSkills, query: ["q": text, "page": page, "limit": limit])
    }

    /// Fetches a skill from GitHub for review, without installing it. Waits up to five minutes.
    public func previewSkill(_ installation: SkillInstallation) async throws -> SkillPreview {
        try await patient.call(Routes.previewSkill, body: installation)
    }

    /// Installs a skill from GitHub. Waits up to five minutes.
    ///
    /// Set the installation's `commit` from a preview to install exactly what was shown. Fails with `CONFLICT` if the
    /// name is taken, unless `overwrite` is set.
    @discardableResult
    public func installSkill(_ installation: SkillInstallation) async throws -> Skill {
        try await patient.call(Routes.installSkill, body: installation)
    }

    /// Whether the server has a token to search GitHub with.
    public func gitHubAccess() async throws -> GitHubAccess { try await call(Routes.gitHubAccess) }

    /// Saves the token that the server uses for GitHub, or deletes the saved token if `token` is nil. Retried.
    @discardableResult
    public func setGitHubToken(_ token: String?) async throws -> GitHubAccess {
        guard let token else { return try await call(Routes.deleteGitHubToken, isSafeToRepeat: true) }
        return try await call(Routes.saveGitHubToken, body: GitHubToken(token), isSafeToRepeat: true)
    }
}

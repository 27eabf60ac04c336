import ILSShared

extension ILSClient {
    /// Lists the server's folders inside `path`, which is absolute or starts with `~`. Nil lists the home folder.
    public func folders(in path: String? = nil, page: Int = 1, limit: Int = 500) async throws -> FolderListing {
        try await call(Routes.folders, query: ["path": path, "page": page, "limit": limit])
    }

    /// Lists the folders that have sessions, most recently used first.
    public func projects(page: Int = 1, limit: Int = 50) async throws -> Page<Project> {
        try await call(Routes.projects, query: ["page": page, "limit": limit])
    }

    /// Returns one project, including its `trustQuestion`. Fails with `NOT_FOUND` if there is no such project.
    public func project(_ id: String) async throws -> Project {
        try await call(Routes.project, id: id)
    }

    /// Trusts a project's folder, so that Claude Code and git may run there. Claude Code uses the folder's own hooks,
    /// MCP servers and settings from the next message on. Retried.
    @discardableResult
    public func trustProject(_ id: String) async throws -> Project {
        try await call(Routes.trustProject, id: id, isSafeToRepeat: true)
    }

    /// Trusts a folder by path, even if it has no session yet. Inside a git repository, this trusts the whole
    /// repository. Retried.
    @discardableResult
    public func trustFolder(_ path: String) async throws -> TrustedFolder {
        try await call(Routes.trustFolder, body: TrustRequest(path: path), isSafeToRepeat: true)
    }

    /// Lists the folders that are trusted, whether through ILS or through Claude Code's own dialog.
    public func trustedFolders(page: Int = 1, limit: Int = 500) async throws -> Page<TrustedFolder> {
        try await call(Routes.trustedFolders, query: ["page": page, "limit": limit])
    }

    /// Revokes a folder's trust, in Claude Code too, and stops its chats. `id` is a project's or a trusted folder's.
    public func endTrust(_ id: String) async throws {
        _ = try await call(Routes.endTrust, id: id)
    }
}

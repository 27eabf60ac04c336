import ILSShared

extension ILSClient {
    /// The folders inside `path`, or inside the user's home folder.
    public func folders(in path: String? = nil, page: Int = 1, limit: Int = 500) async throws -> FolderListing {
        try await call(Routes.folders, query: ["path": path, "page": page, "limit": limit])
    }

    /// The folders that have sessions, the most recently used first.
    public func projects(page: Int = 1, limit: Int = 50) async throws -> Page<Project> {
        try await call(Routes.projects, query: ["page": page, "limit": limit])
    }

    /// Fails with `NOT_FOUND` if there is no such project.
    public func project(_ id: String) async throws -> Project {
        try await call(Routes.project, id: id)
    }

    /// Lets Claude Code use the folder's own hooks, MCP servers and settings from the next message on.
    @discardableResult
    public func trustProject(_ id: String) async throws -> Project {
        try await call(Routes.trustProject, id: id, isSafeToRepeat: true)
    }

    /// For a folder that need not have a session yet. Inside a git repository, it trusts the whole repository.
    @discardableResult
    public func trustFolder(_ path: String) async throws -> TrustedFolder {
        try await call(Routes.trustFolder, body: TrustRequest(path: path), isSafeToRepeat: true)
    }

    public func trustedFolders(page: Int = 1, limit: Int = 500) async throws -> Page<TrustedFolder> {
        try await call(Routes.trustedFolders, query: ["page": page, "limit": limit])
    }

    /// Also stops what Claude is doing there. The id is that of a project or of a trusted folder.
    public func endTrust(_ id: String) async throws {
        _ = try await call(Routes.endTrust, id: id)
    }
}

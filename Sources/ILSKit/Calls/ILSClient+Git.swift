import ILSShared

/// Git can start a folder's own programs, so these fail with `UNTRUSTED` until the project is trusted.
extension ILSClient {
    /// Fails with `CONFLICT` if the project is not in a repository.
    public func gitStatus(of projectId: String) async throws -> GitStatus {
        try await call(Routes.gitStatus, id: projectId)
    }

    /// `path` is that of a file in `gitStatus`.
    public func gitDiff(of path: String, in projectId: String, reveal: Bool = false) async throws -> GitDiff {
        try await call(Routes.gitDiff, id: projectId, query: ["path": path, "reveal": reveal ? true : nil])
    }

    /// Commits these files as they are now, or all that have changed.
    @discardableResult
    public func gitCommit(
        _ message: String, paths: [String]? = nil, revision: String? = nil, in projectId: String
    ) async throws -> GitCommit {
        var client = self
        // The repository's hooks may run its tests.
        client.silenceLimit = 330
        return try await client.call(
            Routes.gitCommit, id: projectId, body: CommitRequest(message: message, paths: paths, revision: revision))
    }
}

import ILSShared

/// Git can run programs that a repository configures, so these fail with `UNTRUSTED` until the project is trusted.
extension ILSClient {
    /// Lists a project's uncommitted changes. Fails with `CONFLICT` if the project is not in a git repository.
    public func gitStatus(of projectId: String) async throws -> GitStatus {
        try await call(Routes.gitStatus, id: projectId)
    }

    /// Returns the diff of one file against the last commit. `path` is a `GitFile.path` from `gitStatus`.
    public func gitDiff(of path: String, in projectId: String, reveal: Bool = false) async throws -> GitDiff {
        try await call(Routes.gitDiff, id: projectId, query: ["path": path, "reveal": reveal ? true : nil])
    }

    /// Commits `paths` as they are now on disk, or every changed file if `paths` is nil. Waits up to 330 seconds.
    ///
    /// Fails with `CONFLICT` if git refuses, or if the files have changed since `gitStatus` returned `revision`.
    @discardableResult
    public func gitCommit(
        _ message: String, paths: [String]? = nil, revision: String? = nil, in projectId: String
    ) async throws -> GitCommit {
        try await patient.call(
            Routes.gitCommit, id: projectId, body: CommitRequest(message: message, paths: paths, revision: revision))
    }
}

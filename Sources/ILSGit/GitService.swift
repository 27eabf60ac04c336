import ClaudeCode
import HostSystem
import ILSCore
import ILSHistory
import ILSShared

/// Shows and commits what has changed in a project, and makes worktrees.
package struct GitService: Sendable {
    let settings: ServiceSettings
    let projects: ProjectService
    let trust: TrustService
    let writes = RepositoryWrites()

    private static let fileLimit = 2000

    package init(settings: ServiceSettings, projects: ProjectService, trust: TrustService) {
        (self.settings, self.projects, self.trust) = (settings, projects, trust)
    }

    package func status(of projectID: String) async throws -> GitStatus {
        let repository = try await repository(of: projectID)
        // In the middle of a commit, or after one was killed, the branch and the index do not agree yet.
        if await offload({ Files.exists(CommitRun(in: repository).folder) }) {
            try await writes.perform(in: repository) {}
        }
        let (changed, counts) = try await (repository.changedFiles(), repository.lineCounts())
        let files = changed.prefix(Self.fileLimit).map { listed in
            var file = listed
            (file.insertions, file.deletions) = counts[file.path] ?? (nil, nil)
            if file.status == .untracked, SecretFiles.isUsuallyNotCommitted(file.path) { file.mayHoldSecrets = true }
            return file
        }
        return GitStatus(
            branch: try await repository.branch(), files: files, total: changed.count,
            revision: try await repository.revision(of: changed))
    }

    package func diff(of path: String, in projectID: String, revealing: Bool) async throws -> GitDiff {
        let repository = try await repository(of: projectID)
        return try await repository.diff(
            of: Self.pick([path], from: repository.changedFiles())[0], revealing: revealing)
    }

    package func commit(_ request: CommitRequest, in projectID: String) async throws -> GitCommit {
        guard !request.message.allSatisfy(\.isWhitespace), !request.message.utf8.contains(0),
            request.message.utf8.count < 100_000
        else {
            throw APIError(.validation, "The message must be some text, of under 100 KB.")
        }
        let repository = try await repository(of: projectID)
        return try await writes.perform(in: repository) {
            // Read before the files, so that a commit made from here on is noticed.
            let start = try await repository.commit(named: "HEAD")
            let changed = try await repository.changedFiles()
            let files = try request.paths.map { try Self.pick($0, from: changed) } ?? changed
            guard !files.isEmpty else {
                throw APIError(.conflict, changed.isEmpty ? "Nothing has changed." : "Choose at least one file.")
            }
            if let seen = request.revision, try await seen != repository.revision(of: changed) {
                throw APIError(.conflict, "The files have changed since you looked. Load the changes again.")
            }
            try await Self.checkCanCommit(files, of: changed, in: repository)
            return try await CommitRun(in: repository).commit(files, message: request.message, onto: start)
        }
    }

    /// Stops the commits in progress. Each still reports its real outcome.
    package func shutDown() async { await writes.shutDown() }

    /// Throws the reason why `makeWorktree` cannot work in this folder.
    package func checkCanMakeWorktree(for folder: String) async throws {
        _ = try await repositoryWithCommit(around: folder)
    }

    /// Creates a worktree on a new branch from the last commit, where Claude Code keeps its own worktrees. Returns the
    /// folder in it that corresponds to `folder`.
    package func makeWorktree(for folder: String, named suffix: String) async throws -> String {
        let repository = try await repositoryWithCommit(around: folder)
        let shelf = ProjectFolder.worktreesFolder(in: repository.top)
        let top = "\(shelf)/\(Folder(path: repository.top).name)-\(suffix)"
        try await writes.perform(in: repository) {
            try await repository.addWorktree(at: top, onNewBranch: "ils-\(suffix)")
        }
        return try await offload {
            // Otherwise each worktree would show as a new file of the repository.
            if Files.info("\(shelf)/.gitignore") == nil {
                try Files.replace("\(shelf)/.gitignore", with: Array("*\n".utf8))
            }
            let inner = top + String(decoding: folder.utf8.dropFirst(repository.top.utf8.count), as: UTF8.self)
            return try Files.resolve(Files.isFolder(inner) ? inner : top)
        }
    }

    private func repositoryWithCommit(around folder: String) async throws -> Repository {
        let repository = try await repository(around: folder)
        guard try await repository.commit(named: "HEAD") != nil else {
            throw APIError(.conflict, "A worktree starts from a commit, and this repository has none yet.")
        }
        return repository
    }

    private func repository(of projectID: String) async throws -> Repository {
        try await repository(around: projects.project(projectID).path)
    }

    /// Requires trust, since even `git status` runs programs that a repository's configuration names.
    private func repository(around folder: String) async throws -> Repository {
        try await trust.require(folder)
        let repository = try await Repository(around: folder, settings: settings)
        // Status, diff and commit cover the whole repository, which can be more than the folder that was trusted.
        guard try await trust.question(about: repository.top)?.extent != .folder else {
            throw APIError(
                .conflict,
                "This folder is in a repository that holds all of \(repository.top), which is not trusted. "
                    + "Give the folder a repository of its own with git init.")
        }
        try await trust.require(repository.top)
        return repository
    }

    private static func checkCanCommit(_ files: [GitFile], of changed: [GitFile], in repository: Repository)
        async throws
    {
        if let file = changed.first(where: { $0.status == .conflicted }) {
            throw APIError(.conflict, "\(file.path) has a merge conflict. Have it resolved and staged first.")
        }
        if let file = files.first(where: { $0.path.hasSuffix("/") }) {
            throw APIError(.conflict, "\(file.path) is a repository of its own. Leave it out.")
        }
        let leavesSomeOut = !Set(changed.filter { $0.status != .untracked }).isSubset(of: files)
        for name in ["MERGE_HEAD", "CHERRY_PICK_HEAD"] where leavesSomeOut {
            guard try await repository.commit(named: name) != nil else { continue }
            throw APIError(
                .conflict, "A merge or a cherry-pick is under way, and must be committed with all its files.")
        }
    }

    /// Accepts only paths that git lists as changed, so a client cannot reach any other file.
    private static func pick(_ paths: [String], from changed: [GitFile]) throws -> [GitFile] {
        let byPath = Dictionary(changed.map { (Array($0.path.utf8), $0) }) { first, _ in first }
        return try paths.map { path in
            guard let file = byPath[Array(path.utf8)] else {
                throw APIError(.notFound, "The path \(path.prefix(300)) has no changes.")
            }
            return file
        }
    }
}

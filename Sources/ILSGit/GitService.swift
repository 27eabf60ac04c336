import HostSystem
import ILSCore
import ILSHistory
import ILSShared

/// Opens trusted repositories, and shows and commits what has changed in them.
package struct GitService: Sendable {
    let settings: ServiceSettings
    let projects: ProjectService
    let trust: TrustService
    let writes = RepositoryWrites()

    private static let fileLimit = 2000

    init(settings: ServiceSettings, projects: ProjectService, trust: TrustService) {
        (self.settings, self.projects, self.trust) = (settings, projects, trust)
    }

    package func status(of projectID: String) async throws -> GitStatus {
        let repository = try await settledRepository(around: projects.project(projectID).path)
        let changed = try await repository.changedFiles()
        let files = try await repository.addingLineCounts(
            to: Array(changed.prefix(Self.fileLimit)), since: repository.base())
        return GitStatus(
            branch: try await repository.branch(), files: files, total: changed.count,
            revision: try await repository.revision(of: changed))
    }

    package func diff(of path: String, in projectID: String, revealing: Bool) async throws -> GitDiff {
        let comparison = try await CommitComparison(withHeadOf: repository(around: projects.project(projectID).path))
        return try await Patch.diff(
            of: comparison.file(at: path), in: comparison, context: Patch.usualContext, revealing: revealing)
    }

    /// What Claude is told when it is asked for a commit message: the uncommitted files, and the latest subjects.
    package func commitContext(in folder: String) async throws -> (files: [GitFile], subjects: [String]) {
        let repository = try await repository(around: folder)
        let log = try await repository.git(
            ["log", "--no-show-signature", "--no-merges", "--max-count=8", "--format=%s"], allowing: [0, 128])
        return (try await repository.changedFiles(), log.split(separator: "\n").map(String.init))
    }

    package func commit(_ request: CommitRequest, in projectID: String) async throws -> GitCommit {
        try await commit(request, around: projects.project(projectID).path)
    }

    package func commit(_ request: CommitRequest, around folder: String) async throws -> GitCommit {
        guard !request.message.allSatisfy(\.isWhitespace), !request.message.utf8.contains(0),
            request.message.utf8.count < 100_000
        else {
            throw APIError(.validation, "The message must be some text, of under 100 KB.")
        }
        let repository = try await repository(around: folder)
        return try await writes.perform(in: repository) {
            // Read before the files, so that a commit made from here on is noticed.
            let start = try await repository.commit(named: "HEAD")
            let changed = try await repository.changedFiles()
            let files = try request.paths.map(changed.pick) ?? changed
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

    /// Changes the repository around a folder, and returns where its branch then stands.
    func write(in folder: String, _ change: @escaping @Sendable (Repository) async throws -> Void) async throws
        -> BranchStatus
    {
        let repository = try await repository(around: folder)
        try await writes.perform(in: repository) { try await change(repository) }
        return try await repository.status()
    }

    /// In the middle of a commit, or after one was killed, the branch and the index do not agree. This waits until they do.
    func settledRepository(around folder: String) async throws -> Repository {
        let repository = try await repository(around: folder)
        if await offload({ Files.exists(CommitRun(in: repository).folder) }) {
            try await writes.perform(in: repository) {}
        }
        return repository
    }

    /// Requires trust, since even `git status` runs programs that a repository's configuration names.
    func repository(around folder: String) async throws -> Repository {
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
}

import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// Makes worktrees, merges their branches, and removes them.
package struct WorktreeService: Sendable {
    let git: GitService
    let recorder: TurnRecorder
    let data: DataFolder

    /// Throws the reason why `make` cannot work in this folder.
    package func checkCanMake(for folder: String) async throws {
        _ = try await start(nil, in: git.repository(around: folder))
    }

    /// Creates a worktree on a new branch, where Claude Code keeps its own. Returns the folder in it that corresponds to
    /// `folder`. Without a `branch`, it is named after the `title`, or else has a placeholder until `nameBranch`.
    package func make(for folder: String, sessionID: String, branch given: String?, base: String?, title: String?)
        async throws -> String
    {
        let repository = try await git.repository(around: folder)
        let main = await offload { ProjectFolder(repository.top, home: git.settings.home) }
        // A bare repository has no checkout of its own.
        let owner = await offload { Files.exists("\(main.root)/.git") ? main.root : repository.top }
        let shelf = ProjectFolder.worktreesFolder(in: owner)
        let top = "\(shelf)/\(Folder(path: owner).name)-\(sessionID.prefix(6))"
        try await git.writes.perform(in: repository) {
            let (commit, baseName) = try await start(base, in: repository)
            if let given { try await repository.checkNewBranch(given) }
            let branch =
                if let given { given } else {
                    try await unusedName(for: title, in: repository) ?? Self.placeholder(for: sessionID)
                }
            try await add(top, on: branch, from: commit, in: repository)
            if let baseName { try await repository.writer(["config", Repository.baseSetting(of: branch), baseName]) }
        }
        let included = try await repository.includedFiles()
        return try await offload {
            // Otherwise each worktree would show as a new file of the repository.
            if Files.info("\(shelf)/.gitignore") == nil {
                try Files.replace("\(shelf)/.gitignore", with: Array("*\n".utf8))
            }
            let copies = included.filter {
                FileRestorer.holdsFile("\(repository.top)/\($0)") && !Files.exists("\(top)/\($0)")
            }
            _ = FileRestorer.apply(
                copies.map { .init(path: "\(Files.realPath(of: top))/\($0)", source: "\(repository.top)/\($0)") },
                keeping: top)
            let inner = folder.path(below: repository.top).map { "\(top)/\($0)" } ?? top
            return try Files.resolve(Files.isFolder(inner) ? inner : top)
        }
    }

    /// Gives a branch that still has its placeholder a name made from the session's first message.
    package func nameBranch(in folder: String, sessionID: String, after prompt: String) async throws {
        let repository = try await git.repository(around: folder)
        try await git.writes.perform(in: repository) {
            guard try await repository.branch() == Self.placeholder(for: sessionID),
                try await repository.upstream() == nil,
                let name = try await unusedName(for: prompt, in: repository)
            else { return }
            try await repository.writer(["branch", "--move", name])
        }
    }

    /// Merges the base branch into the session's.
    package func update(in session: Session) async throws -> BranchStatus {
        try session.checkNotWorking()
        return try await git.write(in: session.projectPath) { repository in
            let base = try await Self.branches(of: repository).base
            try await recorder.checkNobodyWorks(in: repository.top)
            try await repository.merge(base.reference, conflictName: Repository.shortName(of: base.reference))
        }
    }

    /// Merges the session's branch into the local base branch, in whichever checkout has that.
    package func merge(in session: Session) async throws -> BranchStatus {
        try session.checkNotWorking()
        return try await git.write(in: session.projectPath) { repository in
            let (branch, base) = try await Self.branches(of: repository)
            try await repository.checkCommitted()
            guard try await !repository.isAncestor("HEAD", of: base.reference) else {
                throw APIError(.conflict, "\(base.name) already has all of this branch’s commits.")
            }
            guard base.reference.hasPrefix("refs/heads/") else {
                throw APIError(
                    .conflict, "There is no local branch \(base.name) to merge into. Open a pull request instead.")
            }
            let checkouts = try await repository.checkouts()
            guard let holder = checkouts.first(where: { $0.branch == base.name }) else {
                for other in checkouts where other.branch == nil { try await checkNoRebase(in: other.path) }
                return try await mergeWithoutCheckout(branch, into: base.reference, in: repository)
            }
            let other = try await git.repository(around: holder.path)
            _ = try await other.settledBranch()
            try await recorder.checkNobodyWorks(in: other.top)
            try await other.merge("refs/heads/\(branch)", conflictName: base.name)
        }
    }

    /// Returns the top of the worktree. Throws if removing it would lose work.
    package func checkCanRemove(at folder: String, keepingBranch: Bool) async throws -> String {
        let repository = try await git.repository(around: folder)
        try await WorktreeRemoval(repository: repository, keepsBranch: keepingBranch).check()
        return repository.top
    }

    package func remove(at folder: String, keepingBranch: Bool) async throws {
        let repository = try await git.repository(around: folder)
        let copies = "\(data.rewoundFiles)/\(Folder(path: repository.top).name)-\(Identifier.make().prefix(6))"
        try await git.writes.perform(in: repository) {
            try await WorktreeRemoval(repository: repository, keepsBranch: keepingBranch).remove(copyingTo: copies)
        }
    }

    private static func placeholder(for sessionID: String) -> String { "ils-\(sessionID.prefix(6))" }

    /// The commit that a worktree starts from, and the branch that it is later merged into.
    private func start(_ base: String?, in repository: Repository) async throws -> (commit: String, branch: String?) {
        guard let base else {
            guard let head = try await repository.commit(named: "HEAD") else {
                throw APIError(.conflict, "A worktree starts from a commit, and this repository has none yet.")
            }
            return (head, try await repository.branch())
        }
        let unknown = APIError(
            .validation, "The base “\(base.prefix(200))” is not a branch or a commit of this repository.")
        guard !base.utf8.contains(0), base.utf8.count <= 200, !base.hasPrefix("-") else { throw unknown }
        if let commit = try await repository.commit(named: "refs/heads/\(base)") { return (commit, base) }
        for remote in try await repository.remotes() {
            let name = base.path(below: remote) ?? base
            if let commit = try await repository.commit(named: "refs/remotes/\(remote)/\(name)") {
                return (commit, name == "HEAD" ? nil : name)
            }
        }
        guard let commit = try? await repository.commit(named: base) else { throw unknown }
        return (commit, nil)
    }

    /// If git fails after making the branch, as when a hook does, both are taken away again.
    private func add(_ top: String, on branch: String, from commit: String, in repository: Repository) async throws {
        let existed = await offload { Files.exists(top) }
        do {
            try await repository.writer(["worktree", "add", "--quiet", "--no-track", "-b", branch, top, commit])
        } catch {
            if !existed { _ = try? await repository.writer(["worktree", "remove", "--force", top]) }
            if try await repository.commit(named: "refs/heads/\(branch)") == commit {
                _ = try? await repository.writer(["branch", "-D", "--", branch])
            }
            throw error
        }
    }

    private func unusedName(for task: String?, in repository: Repository) async throws -> String? {
        guard let name = task.flatMap(BranchName.from) else { return nil }
        let taken = try await repository.git([
            "for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads", "refs/remotes",
        ])
        .split(separator: "\n").flatMap { $0.split(separator: "/") }.map { $0.lowercased() }
        let used = Set(taken + ["head"])
        return (1...).lazy.map { $0 == 1 ? name : "\(name)-\($0)" }.first { !used.contains($0) }
    }

    private func mergeWithoutCheckout(_ branch: String, into reference: String, in repository: Repository) async throws
    {
        let (old, head) = try await (repository.commit(named: reference) ?? "", repository.base())
        var new = head
        if try await !repository.isAncestor(old, of: head) {
            let tree = try await repository.mergedTree(of: old, and: head, named: Repository.shortName(of: reference))
            let signs = try await repository.git.line("config", "--type=bool", "--get", "commit.gpgSign") == "true"
            let arguments =
                ["commit-tree", tree, "-p", old, "-p", head, "-m", "Merge branch '\(branch)'"] + (signs ? ["-S"] : [])
            new = String(try await repository.writer(arguments).dropLast())
        }
        try await repository.writer(["update-ref", "-m", "merge \(branch)", reference, new, old])
    }

    /// A checkout in the middle of a rebase has no branch, although it is about to move one.
    private func checkNoRebase(in path: String) async throws {
        guard let other = try? await git.repository(around: path), await other.operation() == "rebase" else { return }
        _ = try await other.settledBranch()
    }

    private static func branches(of repository: Repository) async throws -> (
        branch: String, base: (name: String, reference: String)
    ) {
        try repository.checkIsWorktree()
        let branch = try await repository.settledBranch()
        guard let base = try await repository.baseBranch() else {
            throw APIError(.conflict, "\(branch) has no base branch.")
        }
        return (branch, base)
    }
}

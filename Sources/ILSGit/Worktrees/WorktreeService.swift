import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// Makes worktrees, merges their branches, and removes them.
package struct WorktreeService: Sendable {
    let git: GitService
    let data: DataFolder

    /// Ignored files up to this size are copied before their worktree is removed.
    private static let keptSizeLimit = 10 << 20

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
        let included = try await includedFiles(in: repository)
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
            try await repository.merge(base.reference, conflictName: Repository.shortName(of: base.reference))
        }
    }

    /// Merges the session's branch into the local base branch, in whichever checkout has that.
    package func merge(in session: Session) async throws -> BranchStatus {
        try session.checkNotWorking()
        return try await git.write(in: session.projectPath) { repository in
            let (branch, base) = try await Self.branches(of: repository)
            try await Self.checkCommitted(repository)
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
            try await other.merge("refs/heads/\(branch)", conflictName: base.name)
        }
    }

    /// Returns the top of the worktree. Throws if removing it would lose work.
    package func checkCanRemove(at folder: String, keepingBranch: Bool) async throws -> String {
        let repository = try await git.repository(around: folder)
        try await Self.checkCanRemove(repository, keepingBranch: keepingBranch)
        return repository.top
    }

    /// Its branch goes too, if ILS or Claude Code made that for it and other branches have all its commits.
    package func remove(at folder: String, keepingBranch: Bool) async throws {
        let repository = try await git.repository(around: folder)
        try await git.writes.perform(in: repository) {
            try await Self.checkCanRemove(repository, keepingBranch: keepingBranch)
            let (branch, checkouts) = try await (repository.branch(), repository.checkouts())
            let isOwnBranch =
                if let branch {
                    try await repository.setting(Repository.baseSetting(of: branch)) != nil
                        || branch.hasPrefix("worktree-") || branch.hasPrefix("ils-")
                } else { false }
            try await keepIgnoredFiles(of: repository)
            var outside = repository.writer
            outside.command.directory = repository.commonFolder
            // Claude Code locks the worktrees that it makes, and leaves them locked when it ends.
            if checkouts.first(where: { $0.path == repository.top })?.lock?.hasPrefix("claude session") == true {
                try await outside(["worktree", "unlock", repository.top])
            }
            // Git refuses any worktree with submodules. They have been checked above.
            let hasSubmodules = await offload { Files.isFolder("\(repository.gitFolder)/modules") }
            try await outside(["worktree", "remove"] + (hasSubmodules ? ["--force"] : []) + [repository.top])
            if let branch, isOwnBranch, !keepingBranch { try await outside(["branch", "--quiet", "-D", "--", branch]) }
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

    /// As in Claude Code: the files that `.worktreeinclude` names and that git ignores.
    private func includedFiles(in repository: Repository) async throws -> [String] {
        let list = "\(repository.top)/.worktreeinclude"
        guard await offload({ Files.info(list)?.isFolder == false }) else { return [] }
        let listing = ["ls-files", "-z", "--others"]
        let named = try await repository.git.fields(listing + ["--ignored", "--exclude-from=\(list)"])
        let unignored = Set(try await repository.git.fields(listing + ["--exclude-standard"]))
        return named.filter { !unignored.contains($0) }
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

    /// Git deletes ignored files with a worktree, and one of them may be an edited `.env`.
    private func keepIgnoredFiles(of repository: Repository) async throws {
        let paths = try await repository.ignoredEntries().map { "\(repository.top)/\($0)" }
        try await offload {
            let small = paths.filter {
                FileRestorer.holdsFile($0) && Files.Entry($0)?.info.size ?? 0 <= Self.keptSizeLimit
            }
            if !small.isEmpty { try FileRestorer.backUp(small, to: "\(data.rewoundFiles)/\(Identifier.make())") }
        }
    }

    private static func branches(of repository: Repository) async throws -> (
        branch: String, base: (name: String, reference: String)
    ) {
        guard repository.isLinkedWorktree else { throw APIError(.conflict, "This session is not in a worktree.") }
        let branch = try await repository.settledBranch()
        guard let base = try await repository.baseBranch() else {
            throw APIError(.conflict, "\(branch) has no base branch.")
        }
        return (branch, base)
    }

    private static func checkCommitted(_ repository: Repository) async throws {
        let listing = [
            "status", "--porcelain=v1", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none",
        ]
        let count = try await repository.git.fields(listing).count
        guard count > 0 else { return }
        throw APIError(
            .conflict,
            "The worktree has uncommitted changes in \(Wording.count(count, "file")). Commit or undo them first.")
    }

    private static func checkCanRemove(_ repository: Repository, keepingBranch: Bool) async throws {
        guard repository.isLinkedWorktree else { throw APIError(.conflict, "This session is not in a worktree.") }
        if await repository.operation() != nil { _ = try await repository.settledBranch() }
        try await checkCommitted(repository)
        let branch = try await repository.branch()
        let count = try await repository.unsharedCommits(of: keepingBranch ? nil : branch)
        guard count == 0 else {
            let advice = branch == nil ? "Create a branch first." : "Merge or push it first, or keep the branch."
            throw APIError(
                .conflict, "The worktree has \(Wording.count(count, "commit")) that no other branch has. \(advice)")
        }
        // A submodule's own repository is inside the worktree's git folder, and goes with it.
        let unpushed = try await repository.git([
            "submodule", "--quiet", "foreach", "--recursive",
            "git rev-list --max-count=1 HEAD --branches --not --remotes --tags",
        ])
        guard unpushed.isEmpty else {
            throw APIError(.conflict, "A submodule of the worktree has commits that are not pushed.")
        }
        let nested = try await repository.checkouts().first { $0.path.path(below: repository.top) != nil }
        if let nested {
            throw APIError(.conflict, "Another worktree is inside this one: \(nested.path). Remove that first.")
        }
    }
}

import Foundation
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// Removes a linked worktree without losing work.
struct WorktreeRemoval {
    let repository: Repository
    let keepsBranch: Bool

    /// An ignored file, or an ignored folder as a whole, is copied first if it is within these limits.
    private static let keptSizeLimit = 10 << 20
    private static let keptCountLimit = 500
    /// Prints a commit if a repository has a stash, or commits that are on no remote.
    private static let unpushed =
        "rev-list --max-count=1 --ignore-missing HEAD refs/stash --branches --not --remotes --tags"

    /// Throws if work would be lost. Returns the files that git ignores.
    @discardableResult
    func check() async throws -> [String] {
        try repository.checkIsWorktree()
        if await repository.operation() != nil { _ = try await repository.settledBranch() }
        try await repository.checkCommitted()
        let branch = try await repository.branch()
        let count = try await repository.unsharedCommits(of: keepsBranch ? nil : branch)
        guard count == 0 else {
            let advice = branch == nil ? "Create a branch first." : "Merge or push it first, or keep the branch."
            throw APIError(
                .conflict, "The worktree has \(Wording.count(count, "commit")) that no other branch has. \(advice)")
        }
        if let nested = try await repository.checkouts().first(where: { $0.path.path(below: repository.top) != nil }) {
            throw APIError(.conflict, "Another worktree is inside this one: \(nested.path). Remove that first.")
        }
        // A submodule's own repository is inside the worktree's git folder, and goes with it.
        guard
            try await repository.git(["submodule", "--quiet", "foreach", "--recursive", "git " + Self.unpushed]).isEmpty
        else {
            throw APIError(.conflict, "A submodule of the worktree has a stash, or commits that are not pushed.")
        }
        let ignored = try await repository.git.fields(["ls-files", "-z", "--others", "--ignored", "--exclude-standard"])
        for clone in ignored where clone.hasSuffix("/") {
            let listing = ["-C", "./" + clone] + Self.unpushed.components(separatedBy: " ")
            guard try await !repository.git(listing, allowing: [0, 128]).isEmpty else { continue }
            throw APIError(.conflict, "The repository in \(clone) has a stash, or commits that are not pushed.")
        }
        return ignored
    }

    /// The branch goes too, if ILS or Claude Code made it. `copies` is the folder for what git does not have.
    func remove(copyingTo copies: String) async throws {
        let ignored = try await check()
        let (branch, checkouts) = try await (repository.branch(), repository.checkouts())
        let hasBase = try await repository.setting(Repository.baseSetting(of: branch ?? "HEAD")) != nil
        try await copy(ignored, to: copies)
        var outside = repository.writer
        outside.command.directory = repository.commonFolder
        // Claude Code locks the worktrees that it makes, and leaves them locked when it ends.
        if checkouts.first(where: { $0.path == repository.top })?.lock?.hasPrefix("claude session") == true {
            try await outside(["worktree", "unlock", repository.top])
        }
        // Git refuses any worktree with submodules. They have been checked.
        let hasSubmodules = await offload { [repository] in Files.isFolder("\(repository.gitFolder)/modules") }
        try await outside(["worktree", "remove"] + (hasSubmodules ? ["--force"] : []) + [repository.top])
        guard let branch, !keepsBranch, hasBase || branch.hasPrefix("worktree-") || branch.hasPrefix("ils-") else {
            return
        }
        try await outside(["branch", "--quiet", "-D", "--", branch])
    }

    /// Git deletes ignored files with a worktree, and those whose changes it was told to overlook. One of them may be
    /// an edited `.env`, while a folder such as `node_modules` can be made again.
    private func copy(_ ignored: [String], to folder: String) async throws {
        let overlooked = try await repository.git.fields(["ls-files", "-z", "-v"]).filter { !$0.hasPrefix("H ") }.map {
            String($0.unicodeScalars.dropFirst(2))
        }
        let (outermost, included) = try await (Set(repository.ignoredEntries()), repository.includedFiles())
        let groups = Dictionary(grouping: ignored) { $0.foldersAbove.last(where: outermost.contains) ?? $0 }.values
        try await offload { [top = repository.top] in
            let small = (groups + (overlooked + included).map { [$0] }).filter { paths in
                paths.count <= Self.keptCountLimit
                    && paths.reduce(0) { $0 + (Files.Entry("\(top)/\($1)")?.info.size ?? 0) } <= Self.keptSizeLimit
            }
            if !small.isEmpty { try FileRestorer.backUp(small.joined().map { "\(top)/\($0)" }, to: folder) }
        }
    }
}

extension Repository {
    func checkIsWorktree() throws {
        guard isLinkedWorktree else { throw APIError(.conflict, "This session is not in a worktree.") }
    }

    func checkCommitted() async throws {
        let listing = [
            "status", "--porcelain=v1", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none",
        ]
        let count = try await git.fields(listing).count
        guard count > 0 else { return }
        throw APIError(
            .conflict,
            "The worktree has uncommitted changes in \(Wording.count(count, "file")). Commit or undo them first.")
    }

    /// As in Claude Code: the files that `.worktreeinclude` names and that git ignores.
    func includedFiles() async throws -> [String] {
        let list = "\(top)/.worktreeinclude"
        guard await offload({ Files.info(list)?.isFolder == false }) else { return [] }
        let listing = ["ls-files", "-z", "--others"]
        let named = try await git.fields(listing + ["--ignored", "--exclude-from=\(list)"])
        let unignored = Set(try await git.fields(listing + ["--exclude-standard"]))
        return named.filter { !unignored.contains($0) }
    }
}

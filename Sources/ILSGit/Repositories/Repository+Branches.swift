import Foundation
import HostSystem
import ILSShared

/// Reads where a checkout's branch stands.
extension Repository {
    struct Checkout: Sendable {
        let path: String
        var branch: String?
        /// Why it is locked against removal, if it is.
        var lock: String?
    }

    /// The same setting tells `gh` where a pull request goes, and git removes it with the branch.
    static func baseSetting(of branch: String) -> String { "branch.\(branch).gh-merge-base" }

    /// Throws unless a branch is checked out and nothing is under way.
    func settledBranch() async throws -> String {
        if let operation = await operation() {
            throw APIError(.conflict, "A \(operation) is under way in \(top). Finish it or abort it first.")
        }
        guard let branch = try await branch() else {
            throw APIError(.conflict, "No branch is checked out here (a detached HEAD). Create a branch first.")
        }
        guard try await commit(named: "HEAD") != nil else {
            throw APIError(.conflict, "This branch has no commit yet.")
        }
        return branch
    }

    func operation() async -> String? {
        let signs: KeyValuePairs = [
            "rebase-merge": "rebase", "rebase-apply": "rebase", "MERGE_HEAD": "merge",
            "CHERRY_PICK_HEAD": "cherry-pick",
            "REVERT_HEAD": "revert", "BISECT_LOG": "bisect",
        ]
        return await offload { signs.first { Files.exists("\(gitFolder)/\($0.key)") }?.value }
    }

    /// The main checkout comes first.
    func checkouts() async throws -> [Checkout] {
        var checkouts: [Checkout] = []
        for line in try await git(["-c", "core.quotePath=false", "worktree", "list", "--porcelain"]).split(
            separator: "\n")
        {
            let (label, value) = (line.prefix { $0 != " " }, String(line.drop { $0 != " " }.dropFirst()))
            if label == "worktree" { checkouts.append(Checkout(path: value)) }
            guard !checkouts.isEmpty else { continue }
            if label == "branch" { checkouts[checkouts.count - 1].branch = value.path(below: "refs/heads") }
            if label == "locked" { checkouts[checkouts.count - 1].lock = value }
        }
        return checkouts
    }

    func remotes() async throws -> [String] { try await git(["remote"]).split(separator: "\n").map(String.init) }

    func pushRemote(of branch: String?) async throws -> String? {
        let remotes = try await remotes()
        let names = branch.map { ["branch.\($0).pushRemote", "remote.pushDefault", "branch.\($0).remote"] } ?? []
        for name in names { if let remote = try await setting(name), remotes.contains(remote) { return remote } }
        return remotes.contains("origin") ? "origin" : remotes.first
    }

    /// The full name of the branch that the present one follows.
    func upstream() async throws -> String? {
        let output = try await git(["rev-parse", "--symbolic-full-name", "@{upstream}"], allowing: [0, 128])
        return output.hasPrefix("refs/") ? String(output.dropLast()) : nil
    }

    /// The branch that this one is meant to be merged into, with its full name. Nil if this is that branch.
    func baseBranch() async throws -> (name: String, reference: String)? {
        let branch = try await branch()
        let remote = try await pushRemote(of: branch) ?? "origin"
        var candidates: [String?] = []
        if let branch { candidates.append(try await setting(Self.baseSetting(of: branch))) }
        if isLinkedWorktree { candidates.append(try await checkouts().first?.branch) }
        candidates.append(
            try await git.line("symbolic-ref", "--quiet", "refs/remotes/\(remote)/HEAD")?.path(
                below: "refs/remotes/\(remote)"))
        for case let name? in candidates + ["main", "master"] {
            if name == branch { return nil }
            for reference in ["refs/heads/\(name)", "refs/remotes/\(remote)/\(name)"]
            where try await commit(named: reference) != nil {
                return (name, reference)
            }
        }
        return nil
    }

    /// Where the branch left its base. For the base branch itself, that is where it left its upstream.
    func branchPoint() async throws -> (name: String, commit: String) {
        let (base, upstream) = try await (baseBranch(), upstream())
        guard let reference = base?.reference ?? upstream, try await commit(named: "HEAD") != nil else {
            throw APIError(.conflict, "There is no other branch to compare this one with.")
        }
        // The local base may be behind the remote one that the branch was made from. Git takes the nearer of the two.
        let remote = try await git(
            ["rev-parse", "--verify", "--quiet", "\(base?.name ?? "HEAD")@{upstream}"], allowing: [0, 1, 128])
        guard
            let start = try await git(
                ["merge-base", "HEAD", reference] + remote.split(separator: "\n").map(String.init), allowing: [0, 1]
            ).split(separator: "\n").first
        else {
            throw APIError(.conflict, "This branch has no commit in common with \(Self.shortName(of: reference)).")
        }
        return (base?.name ?? Self.shortName(of: reference), String(start))
    }

    func distance(to reference: String) async throws -> BranchStatus.Distance {
        let counts = try await git(["rev-list", "--left-right", "--count", "HEAD...\(reference)", "--"])
            .split(whereSeparator: \.isWhitespace).compactMap { Int($0) }
        return BranchStatus.Distance(
            name: Self.shortName(of: reference), ahead: counts.first ?? 0, behind: counts.last ?? 0)
    }

    /// Throws unless git accepts this as the name of a new branch.
    func checkNewBranch(_ name: String) async throws {
        let isPlain =
            name.utf8.count <= 200 && !name.utf8.contains(0) && !name.hasPrefix("-") && !["HEAD", "@"].contains(name)
            && !name.hasPrefix("refs/")
        guard isPlain, try await git.outcome(of: ["check-ref-format", "refs/heads/\(name)"]).exit.status == 0 else {
            throw APIError(
                .validation,
                "“\(name.prefix(200))” is not a valid branch name. Use letters, digits, dashes and slashes.")
        }
        guard try await commit(named: "refs/heads/\(name)") == nil else {
            throw APIError(.conflict, "There is already a branch named \(name).")
        }
    }

    func status() async throws -> BranchStatus {
        var status = BranchStatus()
        (status.branch, status.operation) = (try await branch(), await operation())
        (status.remote, status.uncommitted) = try await (pushRemote(of: status.branch), changedFiles().count)
        guard try await commit(named: "HEAD") != nil else { return status }
        if let upstream = try await upstream() { status.upstream = try await distance(to: upstream) }
        if let base = try await baseBranch() { status.base = try await distance(to: base.reference) }
        if isLinkedWorktree {
            status.worktree = try await Worktree(
                path: top, ignored: Array(ignoredEntries().prefix(20)),
                unsharedCommits: unsharedCommits(of: status.branch))
        }
        return status
    }

    /// The files and folders that git ignores. A folder's path ends with a slash.
    func ignoredEntries() async throws -> [String] {
        try await git.fields([
            "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory", "--no-empty-directory",
        ])
    }

    /// How many of the present commits would be lost with this branch.
    func unsharedCommits(of branch: String?) async throws -> Int {
        let others =
            ["--not"] + (branch.map { ["--exclude=\($0)"] } ?? []) + ["--branches", "--remotes", "--tags", "--"]
        return Int(try await git(["rev-list", "--count", "HEAD"] + others).dropLast()) ?? 0
    }

    static func shortName(of reference: String) -> String {
        reference.path(below: "refs/heads") ?? reference.path(below: "refs/remotes") ?? reference
    }
}

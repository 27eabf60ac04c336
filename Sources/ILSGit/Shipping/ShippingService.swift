import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Makes branches, and exchanges commits with remotes. Each call returns where the branch then stands.
package struct ShippingService: Sendable {
    let git: GitService
    let recorder: TurnRecorder

    private static let signsOfMissingLogin = [
        "could not read Username", "could not read Password", "Authentication failed", "Permission denied (",
        "returned error: 401", "returned error: 403",
    ]

    package func status(in session: Session) async throws -> BranchStatus {
        try await git.repository(around: session.projectPath).status()
    }

    /// Uncommitted changes go along to the new branch.
    package func createBranch(_ name: String, in session: Session) async throws -> BranchStatus {
        try await git.write(in: session.projectPath) { repository in
            try await repository.checkNewBranch(name)
            if await repository.operation() != nil { _ = try await repository.settledBranch() }
            let base = try await repository.baseBranch()?.name
            let present = try await repository.branch()
            try await repository.writer(["switch", "--quiet", "--no-track", "--create", name])
            if let base = base ?? present {
                try await repository.writer(["config", Repository.baseSetting(of: name), base])
            }
        }
    }

    package func fetch(in session: Session) async throws -> BranchStatus {
        try await git.write(in: session.projectPath) { try await Self.fetch(in: $0) }
    }

    /// Rebases if the user's `pull.rebase` says so, and merges otherwise.
    package func pull(in session: Session) async throws -> BranchStatus {
        try session.checkNotWorking()
        return try await git.write(in: session.projectPath) { repository in
            let branch = try await repository.settledBranch()
            try await Self.fetch(in: repository)
            let namesake = "refs/remotes/\(try await repository.pushRemote(of: branch) ?? "")/\(branch)"
            let followed = try await repository.upstream() ?? namesake
            guard try await repository.commit(named: followed) != nil else {
                throw APIError(.conflict, "No remote has this branch, so there is nothing to pull.")
            }
            var rebases = try await repository.setting("branch.\(branch).rebase")
            if rebases == nil { rebases = try await repository.setting("pull.rebase") }
            try await recorder.checkNobodyWorks(in: repository.top)
            let distance = try await repository.distance(to: followed)
            if distance.ahead > 0, distance.behind > 0, ![nil, "false", "no", "off", "0"].contains(rebases) {
                try await repository.rebase(onto: followed)
            } else {
                try await repository.merge(followed, conflictName: distance.name)
            }
        }
    }

    package func push(in session: Session) async throws -> BranchStatus {
        try await git.write(in: session.projectPath) { try await Self.push(in: $0) }
    }

    /// Pushes the present branch under its own name, and nothing else. It is never forced.
    static func push(in repository: Repository) async throws {
        let branch = try await repository.settledBranch()
        let remote = try await requiredRemote(of: branch, in: repository)
        let reference = "refs/heads/\(branch)"
        let hasOwnUpstream = try await repository.setting("branch.\(branch).merge") == reference
        let outcome = try await repository.writer.outcome(
            of: ["-c", "remote.\(remote).mirror=false", "push", "--porcelain"]
                + (hasOwnUpstream ? [] : ["--set-upstream"])
                + ["--", remote, "\(reference):\(reference)"])
        guard outcome.exit.status != 0 else { return }
        if outcome.output.contains("[rejected]") {
            throw APIError(
                .conflict, "\(remote) has commits on \(branch) that you do not have. Pull first, then push again.")
        }
        throw failure(outcome, with: remote, in: repository)
    }

    private static func fetch(in repository: Repository) async throws {
        let branch = try await repository.branch()
        let followed = if let branch { try await repository.setting("branch.\(branch).remote") } else { String?.none }
        let pushedTo = try await requiredRemote(of: branch, in: repository)
        for remote in try await repository.remotes() where [followed, pushedTo].contains(remote) {
            var git = repository.writer
            git.timeLimit = .seconds(120)
            let outcome = try await git.outcome(of: ["fetch", "--quiet", "--", remote])
            guard outcome.exit.status == 0 else { throw failure(outcome, with: remote, in: repository) }
        }
    }

    private static func requiredRemote(of branch: String?, in repository: Repository) async throws -> String {
        guard let remote = try await repository.pushRemote(of: branch) else {
            throw APIError(.conflict, "This repository has no remote. Add one with `git remote add origin URL`.")
        }
        return remote
    }

    private static func failure(
        _ outcome: (output: String, exit: ChildProcess.Exit), with remote: String, in repository: Repository
    ) -> APIError {
        var error = GitRunner.failure(outcome)
        let retry = "Run `git push` once in a terminal in \(repository.top)"
        if outcome.exit.errors.contains("Host key verification failed") {
            error.reason = "The SSH key of \(remote) is not known on the server. \(retry) to check and accept it."
        } else if signsOfMissingLogin.contains(where: outcome.exit.errors.contains) {
            error.reason = """
                \(remote) wants a login that git does not have, and ILS cannot type one. \(retry) with a credential \
                helper set up, or run `gh auth login`, or load your SSH key into an agent. \(error.reason)
                """
        }
        return error
    }
}

extension Session {
    /// For what would change files under Claude's hands.
    package func checkNotWorking() throws {
        if status.isBusy { throw APIError(.conflict, "Claude is still working. Stop it first.") }
    }
}

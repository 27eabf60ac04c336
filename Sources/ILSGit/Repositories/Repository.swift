import Foundation
import HostSystem
import ILSCore
import ILSShared

/// One checkout of a user's repository.
struct Repository: Sendable {
    let top: String
    /// This checkout's own git folder.
    let gitFolder: String
    /// The git folder that all worktrees of the repository share.
    let commonFolder: String
    /// Runs read-only commands at the top.
    let git: GitRunner

    /// Finds the repository that contains a folder.
    init(around folder: String, settings: ServiceSettings) async throws {
        var git = try await GitRunner(in: folder, settings: settings)
        top = try await Self.path("--show-toplevel", askedOf: git)
        git.command.directory = top
        gitFolder = try await Self.path("--git-dir", askedOf: git)
        commonFolder = try await Self.path("--git-common-dir", askedOf: git)
        self.git = git
    }

    /// Git without arguments, in the environment that the user's hooks and filters would get from a terminal.
    var plainGit: Command { git.command }
    var index: String { "\(gitFolder)/index" }
    var isLinkedWorktree: Bool { gitFolder != commonFolder }

    /// Runs commands that change the repository or reach a remote. They may run hooks, and must never wait for a
    /// password or an editor.
    var writer: GitRunner {
        var writer = git.with([
            "GIT_ASKPASS": "", "SSH_ASKPASS_REQUIRE": "never", "GCM_INTERACTIVE": "never", "GIT_EDITOR": ":",
        ])
        (writer.options, writer.timeLimit) = ([], .seconds(300))
        return writer
    }

    /// The commit that a name such as `HEAD` or `MERGE_HEAD` stands for at the moment, if any.
    func commit(named name: String) async throws -> String? {
        try await git.line("rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}")
    }

    /// What uncommitted changes are measured from: the last commit, or the empty tree before the first.
    func base() async throws -> String {
        if let head = try await commit(named: "HEAD") { return head }
        return try await git.line("hash-object", "-t", "tree", "--stdin") ?? ""
    }

    func setting(_ name: String) async throws -> String? { try await git.line("config", "--get", name) }

    private static func path(_ option: String, askedOf git: GitRunner) async throws -> String {
        let found = try await git.outcome(of: ["rev-parse", "--path-format=absolute", option])
        guard found.exit.status == 0 else {
            let isPlain = found.exit.errors.contains("not a git repository")
            throw isPlain ? APIError(.conflict, "This folder is not in a git repository.") : GitRunner.failure(found)
        }
        return String(found.output.unicodeScalars.dropLast())
    }
}

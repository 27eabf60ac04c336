import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Runs git at the top of a repository.
struct Repository: Sendable {
    let top: String
    /// This checkout's own git folder.
    let gitFolder: String
    /// The git folder that all worktrees of the repository share.
    let commonFolder: String
    /// Git without arguments, in the environment that the user's hooks and filters would get from a terminal.
    let plainGit: Command

    /// Finds the repository that contains a folder.
    init(around folder: String, settings: ServiceSettings) async throws {
        guard await offload({ Files.isFolder(folder) }) else {
            throw APIError(.conflict, "The folder \(folder) no longer exists.")
        }
        guard var git = await settings.command("git", [], in: folder) else {
            throw APIError(.unavailable, "Git is not installed on the server.")
        }
        git.environment["GIT_TERMINAL_PROMPT"] = "0"
        git.environment["GIT_INDEX_FILE"] = nil
        top = try await Self.path("--show-toplevel", askedOf: git)
        git.directory = top
        gitFolder = try await Self.path("--git-dir", askedOf: git)
        commonFolder = try await Self.path("--git-common-dir", askedOf: git)
        plainGit = git
    }

    var index: String { "\(gitFolder)/index" }

    /// Runs a read-only command. Throws git's error message unless the exit status is one of `statuses`.
    func git(_ arguments: [String], allowing statuses: [Int32] = [0]) async throws -> String {
        let outcome = try await Self.read(arguments, with: plainGit)
        guard statuses.contains(outcome.exit.status) else { throw Self.failure(outcome) }
        return outcome.output
    }

    func addWorktree(at path: String, onNewBranch branch: String) async throws {
        var command = plainGit
        command.arguments = ["worktree", "add", "--quiet", "-b", branch, path]
        command.leavesDescendants = true
        let outcome = try await command.run(timeout: .seconds(120))
        guard outcome.exit.status == 0 else { throw Self.failure(outcome) }
    }

    /// The commit that a name such as `HEAD` or `MERGE_HEAD` stands for at the moment, if any.
    func commit(named name: String) async throws -> String? {
        let line = try await git(["rev-parse", "--verify", "--quiet", name], allowing: [0, 1])
        return line.isEmpty ? nil : line.trimmingCharacters(in: .newlines)
    }

    /// What changes are measured from: the last commit, or the empty tree before the first.
    func base() async throws -> String {
        if let head = try await commit(named: "HEAD") { return head }
        return try await git(["hash-object", "-t", "tree", "--stdin"]).trimmingCharacters(in: .newlines)
    }

    private static func path(_ option: String, askedOf git: Command) async throws -> String {
        let found = try await read(["rev-parse", "--path-format=absolute", option], with: git)
        guard found.exit.status == 0 else {
            let isPlain = found.exit.errors.contains("not a git repository")
            throw isPlain ? APIError(.conflict, "This folder is not in a git repository.") : failure(found)
        }
        return String(found.output.unicodeScalars.dropLast())
    }

    private static func read(_ arguments: [String], with git: Command) async throws -> (
        output: String, exit: ChildProcess.Exit
    ) {
        var command = git
        // File names are never treated as patterns, and reads take no lock that could block Claude's own git commands.
        command.arguments = ["--literal-pathspecs", "--no-optional-locks"] + arguments
        command.environment["LANGUAGE"] = "en"
        return try await command.run(timeout: .seconds(30))
    }

    private static func failure(_ outcome: (output: String, exit: ChildProcess.Exit)) -> APIError {
        let said = (outcome.output.suffix(1000) + outcome.exit.errors).trimmingCharacters(in: .whitespacesAndNewlines)
        return APIError(
            .conflict, outcome.exit.status < 0 ? "Git took too long, and was stopped. \(said)" : "Git refused: \(said)")
    }
}

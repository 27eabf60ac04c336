import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Runs git in one folder, and turns its failures into errors for a person.
struct GitRunner: Sendable {
    /// Git without arguments.
    var command: Command
    /// What goes before the arguments of every run.
    var options: [String]
    var timeLimit = Duration.seconds(30)

    /// A command line has a limited length, so long lists of paths go in several runs.
    private static let pathsPerRun = 400

    /// For reading a repository. File names are never treated as patterns, and no lock is taken that could block
    /// Claude's own git commands.
    init(in folder: String, settings: ServiceSettings) async throws {
        guard await offload({ Files.isFolder(folder) }) else {
            throw APIError(.conflict, "The folder \(folder) no longer exists.")
        }
        guard let git = await settings.command("git", [], in: folder) else {
            throw APIError(.unavailable, "Git is not installed on the server.")
        }
        command = git
        command.environment["GIT_TERMINAL_PROMPT"] = "0"
        command.environment["GIT_INDEX_FILE"] = nil
        options = ["--literal-pathspecs", "--no-optional-locks"]
    }

    func with(_ variables: [String: String], options more: [String] = []) -> GitRunner {
        var changed = self
        changed.command.environment.merge(variables) { $1 }
        changed.options += more
        return changed
    }

    func outcome(of arguments: [String], input: String = "") async throws -> (output: String, exit: ChildProcess.Exit) {
        var git = command
        git.arguments = options + arguments
        git.environment["LANGUAGE"] = "en"
        // Such as a credential cache, or git's own maintenance.
        git.leavesDescendants = true
        return try await git.run(input: Array(input.utf8), timeout: timeLimit)
    }

    /// Throws git's error message unless the exit status is one of `statuses`.
    @discardableResult
    func callAsFunction(_ arguments: [String], input: String = "", allowing statuses: [Int32] = [0]) async throws
        -> String
    {
        let outcome = try await outcome(of: arguments, input: input)
        guard statuses.contains(outcome.exit.status) else { throw Self.failure(outcome) }
        return outcome.output
    }

    /// The answer to a question that git answers in one line, or with status 1 if there is none.
    func line(_ arguments: String...) async throws -> String? {
        let output = try await self(arguments, allowing: [0, 1])
        return output.isEmpty ? nil : String(output.unicodeScalars.dropLast())
    }

    /// For a command that is given `-z`.
    func fields(_ arguments: [String], input: String = "", allowing statuses: [Int32] = [0]) async throws -> [String] {
        try await self(arguments, input: input, allowing: statuses).utf8.split(separator: 0).map {
            String(decoding: $0, as: UTF8.self)
        }
    }

    /// The files and links among the paths that a tree has.
    func entries(_ paths: [String], in tree: String) async throws -> [TreeEntry] {
        var entries: [TreeEntry] = []
        for start in stride(from: 0, to: paths.count, by: Self.pathsPerRun) {
            let some = Array(paths.dropFirst(start).prefix(Self.pathsPerRun))
            // With `-r`, a path that is a folder in the tree lists what is in it.
            let wanted = Set(some)
            entries += try await fields(["ls-tree", "-r", "-z", "--full-tree", tree, "--"] + some).compactMap(
                TreeEntry.init
            )
            .filter { wanted.contains($0.path) }
        }
        return entries
    }

    /// Writes files of a tree below a new private folder, as a checkout would write them.
    func export(_ entries: [TreeEntry], to folder: String) async throws {
        try await offload { try Files.makePrivateFolder(folder) }
        let index = folder + ".index"
        let git = with(
            ["GIT_INDEX_FILE": index], options: ["-c", "core.splitIndex=false", "-c", "core.fsmonitor=false"])
        try await git(["update-index", "-z", "--index-info"], input: entries.map(\.indexLine).nulSeparated)
        try await git(["checkout-index", "--all", "--prefix=\(folder)/"])
        await offload { Files.discard(index) }
    }

    static func failure(_ outcome: (output: String, exit: ChildProcess.Exit)) -> APIError {
        let said = (outcome.output.suffix(1000) + outcome.exit.errors).trimmingCharacters(in: .whitespacesAndNewlines)
            .replacing(/:\/\/[^\/\s@]+@/, with: "://")
        return APIError(
            .conflict, outcome.exit.status < 0 ? "Git took too long, and was stopped. \(said)" : "Git refused: \(said)")
    }
}

/// A file or a link in a git tree.
struct TreeEntry: Sendable {
    let path: String
    /// Such as `100644`.
    let gitMode: String
    let blob: String

    /// From a line of `git ls-tree`. Nil for a submodule.
    init?(_ line: String) {
        let parts = line.unicodeScalars.split(separator: "\t", maxSplits: 1).map(String.init)
        let words = parts.first?.split(separator: " ") ?? []
        guard parts.count == 2, words.count == 3, words[1] == "blob" else { return nil }
        (path, gitMode, blob) = (parts[1], String(words[0]), String(words[2]))
    }

    var indexLine: String { "\(gitMode) \(blob)\t\(path)" }
}

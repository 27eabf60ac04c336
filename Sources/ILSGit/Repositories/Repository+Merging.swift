import Foundation
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// Merges that either succeed or leave the repository as it was.
extension Repository {
    func isAncestor(_ commit: String, of other: String) async throws -> Bool {
        try await git.outcome(of: ["merge-base", "--is-ancestor", commit, other]).exit.status == 0
    }

    /// The tree that merging two commits gives, without touching any checkout. A conflict is thrown with a prompt that
    /// asks Claude to merge `named` into the session's branch.
    func mergedTree(of ours: String, and theirs: String, named name: String) async throws -> String {
        let outcome = try await git.outcome(of: [
            "merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs,
        ])
        let fields = outcome.output.unicodeScalars.split(separator: "\0").map(String.init)
        switch outcome.exit.status {
        case 0: return fields.first ?? ""
        case 1 where fields.count > 1: throw Self.conflict(with: name, in: Array(fields.dropFirst()), isRebase: false)
        case 129: throw APIError(.unavailable, "Merging branches that have both moved on needs git 2.38 or newer.")
        default: throw GitRunner.failure(outcome)
        }
    }

    /// Merges a branch into the present one. Uncommitted changes to other files stay. `conflictName` is the branch that
    /// Claude would be asked to merge.
    func merge(_ reference: String, conflictName: String) async throws {
        let merging = [
            "merge", "--quiet", "--no-edit", "--no-autostash", "--no-overwrite-ignore", "--no-squash", "--commit",
        ]
        guard try await !isAncestor(reference, of: "HEAD") else { return }
        if try await isAncestor("HEAD", of: reference) {
            try await checkNothingIgnoredIsInTheWay(of: reference)
            return try await finishOrAbort(merging + [reference], as: "merge")
        }
        let tree = try await mergedTree(of: "HEAD", and: reference, named: conflictName)
        try await checkNothingIgnoredIsInTheWay(of: tree)
        let message = "Merge branch '\(Self.shortName(of: reference))'"
        try await finishOrAbort(merging + ["--ff", "--message", message, reference], as: "merge")
    }

    /// Puts the present branch's own commits on top of another branch.
    func rebase(onto reference: String) async throws {
        try await checkNothingIgnoredIsInTheWay(of: reference)
        try await finishOrAbort(
            ["rebase", "--quiet", "--no-autostash", reference], as: "rebase", with: Self.shortName(of: reference))
    }

    /// Git overwrites an ignored file without a word if the other side has a file or a folder in its place.
    private func checkNothingIgnoredIsInTheWay(of tree: String) async throws {
        let added = try await git.fields([
            "diff-tree", "-r", "-z", "--name-only", "--no-renames", "--diff-filter=A", "HEAD", tree,
        ])
        let inTheWay = await offload {
            let folders = Set(added.flatMap(\.foldersAbove)).map { String($0.dropLast()) }
            return added.filter { Files.exists("\(top)/\($0)") }
                + folders.filter { FileRestorer.holdsFile("\(top)/\($0)") }
        }
        guard !inTheWay.isEmpty, let path = try await git.fields(["ls-files", "-z", "--others", "--"] + inTheWay).first
        else { return }
        throw APIError(.conflict, "This would overwrite \(top)/\(path), which is not committed. Move it away first.")
    }

    private func finishOrAbort(_ arguments: [String], as operation: String, with name: String? = nil) async throws {
        let outcome = try? await writer.outcome(of: arguments)
        guard outcome?.exit.status != 0 else { return }
        // In a task of its own, so that it also runs when the server is shutting down.
        let conflicts = try await Task {
            guard await self.operation() == operation else { return [String]() }
            let conflicts = try await changedFiles().filter { $0.status == .conflicted }.map(\.path)
            try await writer([operation, "--abort"])
            return conflicts
        }.value
        if let name, !conflicts.isEmpty { throw Self.conflict(with: name, in: conflicts, isRebase: true) }
        throw outcome.map(GitRunner.failure) ?? APIError.shuttingDown
    }

    private static func conflict(with name: String, in paths: [String], isRebase: Bool) -> APIError {
        let list = paths.prefix(10).joined(separator: ", ") + (paths.count > 10 ? " and more" : "")
        var error = APIError(.conflict, "This branch conflicts with \(name) in \(list). Nothing was changed.")
        error.suggestedPrompt = GitPrompt.resolving(paths, against: name, isRebase: isRebase)
        return error
    }
}

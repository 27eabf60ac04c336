import Foundation
import HostSystem
import ILSShared

extension Repository {
    /// The commit is put together in an index of its own, so it has exactly what was shown, other staged files stay
    /// staged, and if a hook refuses, all is as it was. (`git commit --only` would take a file that is shown as
    /// deleted, but is still on disk, back in.)
    func commit(_ files: [GitFile], message: String) async throws -> GitCommit {
        let gone =
            files.filter { $0.status == .deleted }.map(\.path)
            + files.filter { $0.status != .added }.compactMap(\.oldPath)
        let present = files.filter { $0.status != .deleted }.map(\.path)
        let gitFolder = String(try await git(["rev-parse", "--absolute-git-dir"]).unicodeScalars.dropLast())
        let index = "\(gitFolder)/ils-index-\(Identifier.make())"
        defer { Task { await offload { _ = unlink(index) } } }
        try await git(["read-tree", "--reset", "-i", "--index-output=\(index)", base()])
        var draft = self
        draft.indexFile = index
        try await draft.git(["update-index", "--force-remove", "-z", "--stdin"], input: Self.list(gone))
        try await draft.git(["update-index", "--add", "--replace", "-z", "--stdin"], input: Self.list(present))
        try await draft.git(["commit", "--quiet", "--file=-"], input: message, timeout: .seconds(300))
        try await git(
            ["reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul"], input: Self.list(gone + present))
        return GitCommit(hash: try await base())
    }

    private static func list(_ paths: [String]) -> String { paths.map { $0 + "\0" }.joined() }
}

import Cryptography
import Foundation
import HostSystem
import ILSShared

/// Two states of a folder's files: two snapshots, or a commit and the working tree.
protocol Comparison: Sendable {
    var folder: String { get }

    /// Sorted by path.
    func files() async throws -> [GitFile]
    /// The size of the larger version.
    func size(of file: GitFile) async throws -> Int
    /// The output of `git diff`.
    func patch(of file: GitFile, context: Int) async throws -> String
    /// Writes one version of some files below a new folder. Those that do not exist in that version are left out.
    func export(_ paths: [String], old: Bool, to folder: String) async throws
}

extension Comparison {
    /// Accepts only a path that is listed as changed, so a client cannot reach any other file.
    func file(at path: String) async throws -> GitFile { try await files().pick([path])[0] }
}

extension [GitFile] {
    func pick(_ paths: [String]) throws -> [GitFile] {
        let byPath = Dictionary(map { ([UInt8]($0.path.utf8), $0) }) { first, _ in first }
        return try paths.map { path in
            guard let file = byPath[[UInt8](path.utf8)] else {
                throw APIError(.notFound, "The path \(path.prefix(300)) has no changes.")
            }
            return file
        }
    }
}

extension SnapshotComparison: Comparison {
    var folder: String { new.details.folder }

    func files() async throws -> [GitFile] {
        try await differences(findingRenames: true).map { difference in
            let status: GitFile.Status =
                difference.oldPath != nil
                ? .renamed : difference.old == nil ? .added : difference.new == nil ? .deleted : .modified
            var file = GitFile(path: difference.path, status: status)
            (file.oldPath, file.insertions, file.deletions) = (
                difference.oldPath, difference.insertions, difference.deletions
            )
            file.version = [difference.old, difference.new].map { "\($0?.blob.prefix(10) ?? "").\($0?.mode ?? 0)" }
                .joined(separator: "-")
            return file
        }
    }

    func size(of file: GitFile) async throws -> Int {
        let names = ["\(old.snapshot.tree):\(file.oldPath ?? file.path)", "\(new.snapshot.tree):\(file.path)"]
        var size = 0
        for name in names { size = try await max(size, store.git.sizeOfObject(named: name)) }
        return size
    }

    func patch(of file: GitFile, context: Int) async throws -> String {
        let blobs = ["\(old.snapshot.tree):\(file.oldPath ?? file.path)", "\(new.snapshot.tree):\(file.path)"]
        let isOneSided = [.added, .deleted].contains(file.status)
        // A file that has replaced a folder has the same path as that folder, whose files are listed by themselves.
        let filter = "--diff-filter=" + (file.status == .added ? "A" : "D")
        let subject =
            isOneSided ? [filter, "--no-renames", old.snapshot.tree, new.snapshot.tree, "--", file.path] : blobs
        return try await store.git(Patch.plainDiff + ["--unified=\(context)"] + subject)
    }

    func export(_ paths: [String], old isOld: Bool, to folder: String) async throws {
        let side = isOld ? old : new
        try await store.export(paths, of: side.snapshot, details: side.details, to: folder)
    }

    /// Git itself compares only whether a file is executable.
    func modes(of file: GitFile) async throws -> (old: Int, new: Int)? {
        let mode = { (side: (snapshot: Snapshot, details: Snapshot.Details), path: String) in
            try await store.git.entries([path], in: side.snapshot.tree).first.flatMap {
                side.details.state(of: path, gitMode: $0.gitMode, blob: $0.blob)?.mode
            }
        }
        guard let before = try await mode(old, file.oldPath ?? file.path), let after = try await mode(new, file.path)
        else { return nil }
        return before == after ? nil : (before, after)
    }
}

/// A commit and the working tree, compared by the repository's own rules for line endings and filters.
struct CommitComparison: Comparison {
    let repository: Repository
    let commit: String
    /// Whether `commit` is the last one, in which case git also knows of conflicts and of what is staged.
    let isHead: Bool

    init(withHeadOf repository: Repository) async throws {
        (self.repository, commit, isHead) = (repository, try await repository.base(), true)
    }

    init(with commit: String, of repository: Repository) {
        (self.repository, self.commit, isHead) = (repository, commit, false)
    }

    var folder: String { repository.top }

    func files() async throws -> [GitFile] {
        let changed = try await isHead ? repository.changedFiles() : repository.changedFiles(since: commit)
        var files = try await repository.addingLineCounts(to: changed, since: commit)
        for (index, mark) in zip(files.indices, await repository.marks(of: files)) {
            files[index].version = Digest.sha256((commit + mark).utf8).prefix(8).hex
        }
        return files
    }

    func size(of file: GitFile) async throws -> Int {
        let info = await offload { Files.Entry("\(folder)/\(file.path)")?.info }
        return try await max(
            info?.size ?? 0, repository.git.sizeOfObject(named: "\(commit):\(file.oldPath ?? file.path)"))
    }

    func patch(of file: GitFile, context: Int) async throws -> String {
        let isUntracked = file.status == .untracked
        if isUntracked, await offload({ Files.isFolder("\(folder)/\(file.path)") }) { return "" }
        let subject =
            isUntracked
            ? ["--no-index", "--", "/dev/null", "./" + file.path]
            : [commit, "--", file.path] + (file.oldPath.map { [$0] } ?? [])
        return try await repository.git(Patch.plainDiff + ["--unified=\(context)"] + subject, allowing: [0, 1])
    }

    func export(_ paths: [String], old: Bool, to target: String) async throws {
        if old { return try await repository.git.export(repository.git.entries(paths, in: commit), to: target) }
        try await offload {
            try Files.makePrivateFolder(target)
            for path in paths where FileRestorer.holdsFile("\(folder)/\(path)") {
                try Files.makeFolders(above: "\(target)/\(path)")
                try Files.duplicate("\(folder)/\(path)", as: "\(target)/\(path)")
            }
        }
    }
}

extension GitRunner {
    /// Zero if there is no such object.
    fileprivate func sizeOfObject(named name: String) async throws -> Int {
        Int(try await self(["cat-file", "-s", name], allowing: [0, 128]).filter(\.isNumber)) ?? 0
    }
}

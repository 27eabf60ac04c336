import Cryptography
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// What differs between the working tree and a commit.
extension Repository {
    func branch() async throws -> String? {
        try await git.line("branch", "--show-current").flatMap { $0.isEmpty ? nil : $0 }
    }

    /// Against the last commit.
    func changedFiles() async throws -> [GitFile] {
        var fields = try await git.fields(["status", "--porcelain=v1", "-z", "--untracked-files=all", "--renames"])[...]
        var files: [GitFile] = []
        while let entry = fields.popFirst() {
            let letters = String(entry.unicodeScalars.prefix(2))
            var file = GitFile(path: String(entry.unicodeScalars.dropFirst(3)), status: Self.status(letters))
            if letters.contains("R") || letters.contains("C") { file.oldPath = fields.popFirst() }
            files.append(file)
        }
        return Self.sortedWithoutRepeats(files)
    }

    func changedFiles(since commit: String) async throws -> [GitFile] {
        var fields = try await git.fields(Patch.plainDiff + ["--name-status", "-z", commit, "--"])[...]
        var files: [GitFile] = []
        while let letters = fields.popFirst() {
            let oldPath = letters.hasPrefix("R") || letters.hasPrefix("C") ? fields.popFirst() : nil
            files.append(GitFile(path: fields.popFirst() ?? "", status: Self.status(letters)))
            files[files.count - 1].oldPath = oldPath
        }
        // Only this listing leaves out the files that have merely been touched.
        let counted = try await lineCounts(since: commit)
        files.removeAll { $0.status == .modified && counted[$0.path] == nil }
        let untracked = try await git.fields(["ls-files", "-z", "--others", "--exclude-standard"])
        return Self.sortedWithoutRepeats(files + untracked.map { GitFile(path: $0, status: .untracked) })
    }

    func addingLineCounts(to files: [GitFile], since commit: String) async throws -> [GitFile] {
        let counts = try await lineCounts(since: commit)
        return files.map { listed in
            var file = listed
            (file.insertions, file.deletions) = (counts[file.path]?.insertions, counts[file.path]?.deletions)
            if file.status == .untracked, SecretFiles.isUsuallyNotCommitted(file.path) { file.mayHoldSecrets = true }
            return file
        }
    }

    /// Those among the paths that differ from the last commit in the index, as `update-index -z --index-info` reads them.
    func stagedEntries(of paths: [String]) async throws -> String {
        let wanted = Set(paths)
        var fields = try await git.fields(["diff-index", "--cached", "--diff-filter=d", "-z", base(), "--"])[...]
        var entries = ""
        while let parts = fields.popFirst()?.split(separator: " "), parts.count == 5, let path = fields.popFirst() {
            if wanted.contains(path) { entries += "\(parts[1]) \(parts[3])\t\(path)\0" }
        }
        return entries
    }

    /// For each file, a text that changes whenever the file does.
    func marks(of files: [GitFile]) async -> [String] {
        await offload {
            files.map { file in
                "\(file.path)\0\(Files.info("\(top)/\(file.path)").map { "\($0.size) \($0.modified)" } ?? "")"
            }
        }
    }

    /// A fingerprint that changes whenever one of the files or the last commit does.
    func revision(of files: [GitFile]) async throws -> String {
        Digest.sha256(([try await base()] + (await marks(of: files))).joined(separator: "\0").utf8).prefix(8).hex
    }

    private func lineCounts(since commit: String) async throws -> [String: LineCount] {
        let output = try await git.fields(Patch.plainDiff + ["--numstat", "-z", commit, "--"])
        return Dictionary(LineCount.all(in: output[...]).map { ($0.path, $0) }) { $1 }
    }

    /// A file that was taken out of the index but is still there is listed twice.
    private static func sortedWithoutRepeats(_ files: [GitFile]) -> [GitFile] {
        var seen: Set<[UInt8]> = []
        return files.filter { seen.insert(Array($0.path.utf8)).inserted }.sorted { $0.path < $1.path }
    }

    private static func status(_ letters: String) -> GitFile.Status {
        if letters.contains("U") || letters == "AA" || letters == "DD" { return .conflicted }
        let meanings: KeyValuePairs<Character, GitFile.Status> = [
            "?": .untracked, "D": .deleted, "R": .renamed, "A": .added, "C": .added,
        ]
        return meanings.first { letters.contains($0.key) }?.value ?? .modified
    }
}

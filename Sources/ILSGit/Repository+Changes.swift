import Cryptography
import Foundation
import HostSystem
import ILSShared

extension Repository {
    private static let fileSizeLimit = 2 << 20
    private static let lineLimit = 3000
    /// Whatever the user has configured, the output is a plain patch.
    private static let plainDiff = ["diff", "--no-color", "--no-ext-diff", "--no-textconv", "--find-renames"]

    func branch() async throws -> String? {
        let name = try await git(["branch", "--show-current"]).trimmingCharacters(in: .newlines)
        return name.isEmpty ? nil : name
    }

    func changedFiles() async throws -> [GitFile] {
        var fields = Self.fields(
            of: try await git(["status", "--porcelain=v1", "-z", "--untracked-files=all", "--renames"]))[...]
        var files: [GitFile] = []
        while let entry = fields.popFirst() {
            let letters = String(entry.unicodeScalars.prefix(2))
            var file = GitFile(path: String(entry.unicodeScalars.dropFirst(3)), status: Self.status(letters))
            if letters.contains("R") || letters.contains("C") { file.oldPath = fields.popFirst() }
            files.append(file)
        }
        // A file that was taken out of the index but is still there is listed twice.
        var seen: Set<[UInt8]> = []
        return files.filter { seen.insert(Array($0.path.utf8)).inserted }.sorted { $0.path < $1.path }
    }

    /// By path.
    func lineCounts() async throws -> [String: (insertions: Int?, deletions: Int?)] {
        var fields = Self.fields(of: try await git(Self.plainDiff + ["--numstat", "-z", base(), "--"]))[...]
        var counts: [String: (insertions: Int?, deletions: Int?)] = [:]
        while let entry = fields.popFirst() {
            let parts = entry.unicodeScalars.split(separator: "\t", maxSplits: 2, omittingEmptySubsequences: false).map(
                String.init)
            guard parts.count == 3 else { continue }
            // A rename has its two paths in fields of their own.
            if parts[2].isEmpty { fields = fields.dropFirst() }
            counts[parts[2].isEmpty ? fields.popFirst() ?? "" : parts[2]] = (Int(parts[0]), Int(parts[1]))
        }
        return counts
    }

    /// Those among the paths that differ from the last commit in the index, as `update-index -z --index-info` reads them.
    func stagedEntries(of paths: [String]) async throws -> String {
        let wanted = Set(paths)
        var fields = Self.fields(of: try await git(["diff-index", "--cached", "--diff-filter=d", "-z", base(), "--"]))[
            ...]
        var entries = ""
        while let parts = fields.popFirst()?.split(separator: " "), parts.count == 5, let path = fields.popFirst() {
            if wanted.contains(path) { entries += "\(parts[1]) \(parts[3])\t\(path)\0" }
        }
        return entries
    }

    func diff(of file: GitFile, revealing: Bool) async throws -> GitDiff {
        var diff = GitDiff(path: file.path)
        let (base, info) = (try await base(), await offload { Files.info("\(top)/\(file.path)") })
        let oldSize = try await git(["cat-file", "-s", "\(base):\(file.oldPath ?? file.path)"], allowing: [0, 128])
        diff.isTruncated = max(info?.size ?? 0, Int(oldSize.filter(\.isNumber)) ?? 0) > Self.fileSizeLimit
        guard !diff.isTruncated, file.status != .untracked || info?.isFolder != true else { return diff }
        let subject =
            file.status == .untracked
            ? ["--no-index", "--", "/dev/null", "./" + file.path]
            : [base, "--", file.path] + (file.oldPath.map { [$0] } ?? [])
        let masking = revealing ? nil : DiffMasking(file)
        let context = masking == nil ? [] : ["--unified=\(Self.lineLimit)"]
        let lines = try await git(Self.plainDiff + context + subject, allowing: [0, 1]).unicodeScalars.split(
            separator: "\n", omittingEmptySubsequences: false
        ).map(String.init)
        // A file that has become a link has two sections, each with a header.
        let hunks = Array(
            lines.dropLast().split { $0.hasPrefix("diff --git ") }.flatMap { $0.drop { !$0.hasPrefix("@@") } })
        let real = Array(hunks.prefix(Self.lineLimit))
        let shown = revealing ? real : (DiffMasking(ifPrivateKey: real) ?? masking)?.apply(to: real) ?? real
        diff.patch = shown.joined(separator: "\n")
        diff.isMasked = shown == real ? nil : true
        diff.isTruncated = hunks.count > Self.lineLimit
        diff.isBinary = hunks.isEmpty && lines.contains { $0.hasPrefix("Binary files") }
        return diff
    }

    /// A fingerprint that changes whenever one of the files or the last commit does.
    func revision(of files: [GitFile]) async throws -> String {
        let marks = await offload {
            files.map { file in
                "\(file.path)\0\(Files.info("\(top)/\(file.path)").map { "\($0.size) \($0.modified)" } ?? "")"
            }
        }
        return Digest.sha256(([try await base()] + marks).joined(separator: "\0").utf8).prefix(8).hex
    }

    private static func fields(of output: String) -> [String] {
        output.unicodeScalars.split(separator: "\0").map(String.init)
    }

    private static func status(_ letters: String) -> GitFile.Status {
        if letters.contains("U") || letters == "AA" || letters == "DD" { return .conflicted }
        let meanings: KeyValuePairs<Character, GitFile.Status> = [
            "?": .untracked, "D": .deleted, "R": .renamed, "A": .added, "C": .added,
        ]
        return meanings.first { letters.contains($0.key) }?.value ?? .modified
    }
}

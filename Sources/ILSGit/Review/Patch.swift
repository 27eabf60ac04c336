import Foundation
import ILSShared

/// Makes the diff of one file fit to be shown: limited in size, and with its secrets masked.
enum Patch {
    /// Whatever the user has configured, the output is a plain patch, and the index is not written.
    static let plainDiff = [
        "-c", "diff.suppressBlankEmpty=false", "-c", "diff.autoRefreshIndex=false", "diff", "--no-color",
        "--no-ext-diff", "--no-textconv", "--find-renames",
        "--inter-hunk-context=0",
    ]
    static let usualContext = 3
    static let fileSizeLimit = 2 << 20
    static let lineLimit = 3000

    static func diff(of file: GitFile, in comparison: any Comparison, context: Int, revealing: Bool) async throws
        -> GitDiff
    {
        var diff = GitDiff(path: file.path)
        diff.isTruncated = try await comparison.size(of: file) > fileSizeLimit
        guard !diff.isTruncated else { return diff }
        let masking = revealing ? nil : DiffMasking(file)
        let output = try await comparison.patch(of: file, context: masking == nil ? context : lineLimit)
        let lines = output.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)
        // A file that has become a link has two sections, each with a header.
        let sections = lines.dropLast().split { $0.hasPrefix("diff --git ") }
        let own = [.added, .deleted].contains(file.status) ? Array(sections.prefix(1)) : sections
        let hunks = Array(own.flatMap { $0.drop { !$0.hasPrefix("@@") } })
        let real = Array(hunks.prefix(lineLimit))
        let shown = revealing ? real : (DiffMasking(ifPrivateKey: real) ?? masking)?.apply(to: real) ?? real
        diff.patch = shown.joined(separator: "\n")
        diff.isMasked = shown == real ? nil : true
        diff.isTruncated = hunks.count > lineLimit
        diff.isBinary = hunks.isEmpty && lines.contains { $0.hasPrefix("Binary files") }
        if let modes = try await (comparison as? SnapshotComparison)?.modes(of: file) {
            (diff.oldMode, diff.newMode) = (String(modes.old, radix: 8), String(modes.new, radix: 8))
        } else if comparison is CommitComparison {
            let mode = { (label: String) in lines.prefix(6).first { $0.hasPrefix(label) }.map { String($0.suffix(3)) } }
            (diff.oldMode, diff.newMode) = (mode("old mode "), mode("new mode "))
        }
        return diff
    }
}

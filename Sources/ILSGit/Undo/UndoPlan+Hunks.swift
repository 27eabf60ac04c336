import Foundation
import HostSystem
import ILSPresentation
import ILSShared

extension UndoPlan {
    /// Adds a file with one hunk of its diff reversed. Edits that were made elsewhere in the file since then stay.
    mutating func add(
        hunk id: String, of file: GitFile, in comparison: any Comparison, isTurn: Bool, git: GitRunner, scratch: String
    ) async throws {
        let diff = try await Patch.diff(of: file, in: comparison, context: Patch.usualContext, revealing: true)
        guard [.modified, .renamed].contains(file.status), let hunk = diff.hunks.first(where: { $0.id == id }) else {
            throw APIError(.conflict, "\(file.path) no longer has this hunk. Load the changes again.")
        }
        let (oldPath, target) = (file.oldPath ?? file.path, "\(comparison.folder)/\(file.path)")
        try await comparison.export([oldPath], old: true, to: "\(scratch)/old")
        try await comparison.export([file.path], old: false, to: "\(scratch)/new")
        let (old, new) = ("\(scratch)/old/\(oldPath)", "\(scratch)/new/\(file.path)")
        let (reversed, merged) = ("\(scratch)/reversed", "\(scratch)/merged")
        let mode = try await offload {
            guard [old, new, target].allSatisfy({ FileRestorer.holdsFile($0) && Files.Entry($0)?.kind == .file }),
                let mode = Files.Entry(target)?.mode
            else {
                throw APIError(.conflict, "\(file.path) is gone, or is not a plain file. Undo the whole file instead.")
            }
            let (before, after) = (
                UnifiedDiff.lines(of: try Files.bytes(of: old)), UnifiedDiff.lines(of: try Files.bytes(of: new))
            )
            let lines =
                after.prefix(hunk.new.lowerBound - 1)
                + before.dropFirst(hunk.old.lowerBound - 1).prefix(hunk.old.count)
                + after.dropFirst(hunk.new.upperBound - 1)
            try Files.put(Array(lines.joined()), at: reversed)
            try Files.copy(of: target, to: merged)
            return mode
        }
        guard try await git.outcome(of: ["merge-file", "--quiet", merged, new, reversed]).exit.status == 0 else {
            throw APIError(
                .conflict, "These lines of \(file.path) have changed since. Undo the whole file, or ask Claude.")
        }
        let (isNeeded, isUnedited) = try await offload {
            try Files.setMode(mode, of: merged)
            let present = FileRestorer.fingerprint(of: target)
            return (FileRestorer.fingerprint(of: merged) != present, FileRestorer.fingerprint(of: new) == present)
        }
        guard isNeeded else { return notes.append("This hunk has been undone already.") }
        var item = Item(path: target, source: .file(merged), insertions: hunk.deletions, deletions: hunk.insertions)
        let wasPartlyUndone = await isPartlyUndone(target)
        item.holdsNoEdits = isTurn && (isUnedited || wasPartlyUndone)
        items.append(item)
    }
}

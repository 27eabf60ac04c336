import ClaudeCode
import ILSShared

/// Reverts one change to a file, and preserves whatever else has changed since.
struct FileReversal: Sendable {
    struct Outcome: Sendable {
        /// Nil for no file.
        let bytes: [UInt8]?
        /// Whether edits that were made after the change are lost in it.
        var overwritesLaterEdits = false
    }

    let file: ClaudeFile
    let before: [UInt8]?
    let after: [UInt8]?

    /// Whether the change is reverted key by key. Any other file that has been edited since needs a line merge.
    var goesByKeys: Bool { file.isJSON && [before, after].allSatisfy { (try? JSONDocument($0 ?? [])) != nil } }

    func apply(to current: [UInt8]?) throws -> Outcome {
        // Only part of `.claude.json` was stored, and that part must never replace the whole file.
        let isWhole = file.kind != .state
        // Restoring only SKILL.md would block a later undo of the deletion, which restores the whole folder.
        if file.kind == .skill, current == nil, before != nil, after != nil {
            throw APIError(.conflict, "\(file.path) has been deleted since. Undo that first.")
        }
        if isWhole && (current == after || current == before) { return Outcome(bytes: before) }
        guard goesByKeys else {
            guard isWhole else { throw APIError(.conflict, "The history’s copy of \(file.path) cannot be read.") }
            return Outcome(bytes: before, overwritesLaterEdits: current != nil)
        }
        let (old, new) = (try JSONDocument(before ?? []).root, try JSONDocument(after ?? []).root)
        var document = try JSONDocument(current ?? [])
        let untouched = document.bytes
        let overwrites = try Self.revert([], from: new, to: old, in: &document)
        let bytes = isWhole && document.root == old ? before : document.bytes == untouched ? current : document.bytes
        return Outcome(bytes: bytes, overwritesLaterEdits: overwrites)
    }

    /// Returns whether it replaced a value that was set after the change.
    private static func revert(
        _ path: [String], from new: JSONNode?, to old: JSONNode?, in document: inout JSONDocument
    ) throws -> Bool {
        guard old != new else { return false }
        let current = document.root[path]
        let kinds = Set([old, new, current].compactMap { $0?.kind })
        var overwrites = false
        if kinds == [.object], !ClaudeFile.isIndivisible(path) {
            for key in ((old?.members ?? []) + (new?.members ?? []).filter { old?[$0.key] == nil }).map(\.key) {
                if try revert(path + [key], from: new?[key], to: old?[key], in: &document) { overwrites = true }
            }
        } else if kinds == [.array], let current, current != new {
            let (had, got) = (old?.elements ?? [], new?.elements ?? [])
            // The change may have replaced an element with one that was edited since. The restored element and the
            // edited one must not both be in effect.
            overwrites =
                had.contains { !got.contains($0) && !current.elements.contains($0) }
                && got.contains { !had.contains($0) && !current.elements.contains($0) }
                && current.elements.contains { !had.contains($0) && !got.contains($0) }
            let kept = current.elements.filter { had.contains($0) || (!overwrites && !got.contains($0)) }
            try document.set(path, to: .array(kept + had.filter { !got.contains($0) && !kept.contains($0) }))
        } else {
            overwrites = current != nil && current != new && current != old
            try document.update(path, to: old)
        }
        if old == nil { try document.removeIfEmpty(path) }
        return overwrites
    }
}

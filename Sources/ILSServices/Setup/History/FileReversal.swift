import ClaudeCode
import ILSShared

/// Takes one change to a file back. In JSON, whatever else has changed since stays.
struct FileReversal: Sendable {
    let file: ClaudeFile
    let before: [UInt8]?
    let after: [UInt8]?

    func apply(to current: [UInt8]?) throws -> [UInt8]? {
        // Of `.claude.json` only a part was kept, which must never replace the whole.
        let isWhole = file.kind != .state
        // A lone SKILL.md would stand in the way of the folder that undoing the deletion brings back.
        if file.kind == .skill, current == nil, before != nil, after != nil {
            throw APIError(.conflict, "\(file.path) has been deleted since. Undo that first.")
        }
        if isWhole && (current == after || !file.isJSON) { return before }
        guard let old = try? JSONDocument(before ?? []).root, let new = try? JSONDocument(after ?? []).root else {
            guard isWhole else { throw APIError(.conflict, "The history’s copy of \(file.path) cannot be read.") }
            return before
        }
        var document = try JSONDocument(current ?? [])
        let untouched = document.bytes
        try Self.revert([], from: new, to: old, in: &document)
        if isWhole && document.root == old { return before }
        guard document.bytes != untouched else { return current }
        if file.kind == .settings { try expectUsable(document.bytes, madeFrom: [before ?? [], untouched]) }
        return document.bytes
    }

    /// Two versions that Claude Code accepts can mix into one that it ignores.
    private func expectUsable(_ mixed: [UInt8], madeFrom versions: [[UInt8]]) throws {
        guard let problem = SettingsSchema.problems(in: mixed).first,
            versions.allSatisfy({ SettingsSchema.problems(in: $0).isEmpty })
        else { return }
        throw APIError(.conflict, "Undo the later changes to \(file.path) first. \(problem.message)")
    }

    private static func revert(
        _ path: [String], from new: JSONNode?, to old: JSONNode?, in document: inout JSONDocument
    ) throws {
        guard old != new else { return }
        let current = document.root[path]
        let kinds = Set([old, new, current].compactMap { $0?.kind })
        if kinds == [.object], !ClaudeFile.isIndivisible(path) {
            for key in ((old?.members ?? []) + (new?.members ?? []).filter { old?[$0.key] == nil }).map(\.key) {
                try revert(path + [key], from: new?[key], to: old?[key], in: &document)
            }
        } else if kinds == [.array], let current, current != new {
            let (had, got) = (old?.elements ?? [], new?.elements ?? [])
            let kept = current.elements.filter { had.contains($0) || !got.contains($0) }
            try document.set(path, to: .array(kept + had.filter { !got.contains($0) && !kept.contains($0) }))
        } else {
            try document.update(path, to: old)
        }
        if old == nil { try document.removeIfEmpty(path) }
    }
}

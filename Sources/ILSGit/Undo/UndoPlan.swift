import Foundation
import HostSystem
import ILSShared

/// The files that an undo can put back, and where each one's earlier version is.
struct UndoPlan: Sendable {
    enum Source: Sendable {
        /// The old side of `comparisons[index]`, at this relative path.
        case comparison(index: Int, path: String)
        /// A file that is ready to be copied, or nil to remove the file.
        case file(String?)
        /// Claude Code's own checkpoint.
        case checkpoint
    }

    struct Item: Sendable {
        /// Absolute.
        let path: String
        let source: Source
        /// Someone else may have changed it since, so it is put back only if it is asked for by name.
        var hasChangedSince = false
        /// A hunk is undone in a file that nobody but Claude has changed.
        var holdsNoEdits = false
        var insertions = 0
        var deletions = 0
    }

    var items: [Item] = []
    var comparisons: [any Comparison] = []
    var notes: [String] = []
    /// The fingerprints of such files after earlier undos of hunks, by `exactKey`.
    var partlyUndone: [String: String] = [:]

    /// Whether only undone hunks set a file apart from what Claude made of it.
    func isPartlyUndone(_ path: String) async -> Bool {
        guard let known = partlyUndone[path.exactKey] else { return false }
        return await offload { FileRestorer.fingerprint(of: path) == known }
    }

    /// `paths` are absolute, or relative to a comparison's folder. Without them, all that have not changed since.
    func chosen(_ paths: [String]?) throws -> (chosen: [Item], skipped: [Item]) {
        guard let paths else { return (items.filter { !$0.hasChangedSince }, items.filter(\.hasChangedSince)) }
        let known = Set(items.map(\.path.exactKey))
        let wanted = Set(
            try paths.map { path in
                guard
                    let match = ([path] + comparisons.map { "\($0.folder)/\(path)" }).map(\.exactKey).first(
                        where: known.contains)
                else {
                    throw APIError(.notFound, "The path \(path.prefix(300)) has nothing to put back.")
                }
                return match
            })
        return (
            items.filter { wanted.contains($0.path.exactKey) },
            items.filter { $0.hasChangedSince && !wanted.contains($0.path.exactKey) }
        )
    }

    func result(chosen: [Item], skipped: [Item]) -> Rewind {
        var rewind = Rewind(
            files: chosen.map(\.path).sorted(), insertions: chosen.map(\.insertions).reduce(0, +),
            deletions: chosen.map(\.deletions).reduce(0, +))
        rewind.skipped = skipped.isEmpty ? nil : skipped.map(\.path).sorted()
        var seen: Set<String> = []
        rewind.notes = notes.isEmpty ? nil : notes.filter { seen.insert($0).inserted }
        return rewind
    }

    /// Writes the earlier versions below `scratch`, so that nothing can fail for lack of one later.
    func replacements(for chosen: [Item], scratch: String) async throws -> [FileRestorer.Replacement] {
        var wanted: [Int: [String]] = [:]
        var replacements: [FileRestorer.Replacement] = []
        for item in chosen {
            if case .comparison(let index, let path) = item.source { wanted[index, default: []].append(path) }
            if case .file(let source) = item.source { replacements.append(.init(path: item.path, source: source)) }
        }
        for (index, paths) in wanted {
            let (comparison, folder) = (comparisons[index], "\(scratch)/old-\(index)")
            try await comparison.export(paths, old: true, to: folder)
            replacements += try await offload {
                try paths.map { try Self.replacement(of: $0, from: comparison, in: folder) }
            }
        }
        return replacements
    }

    private static func replacement(of path: String, from comparison: any Comparison, in exported: String) throws
        -> FileRestorer.Replacement
    {
        let (source, target) = ("\(exported)/\(path)", "\(comparison.folder)/\(path)")
        var replacement = FileRestorer.Replacement(path: target, source: FileRestorer.holdsFile(source) ? source : nil)
        if let details = (comparison as? SnapshotComparison)?.old.details {
            for folder in path.foldersAbove {
                replacement.folderModes["\(comparison.folder)/\(folder.dropLast())"] =
                    details.modes[folder.exactKey] ?? details.usualMode(isExecutable: true)
            }
        } else if let old = Files.Entry(source), let present = Files.Entry(target), old.kind == .file,
            present.kind == .file
        {
            // A commit knows only whether a file is executable, and must not open a private file to others.
            let readable = present.mode & 0o666
            try Files.setMode(old.mode & 0o100 == 0 ? readable : readable | (readable & 0o444) >> 2, of: source)
        }
        return replacement
    }
}

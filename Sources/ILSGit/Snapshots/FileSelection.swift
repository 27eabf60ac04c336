import Foundation
import HostSystem

/// Decides which of the files that have changed go into a snapshot, and notes their permissions. Blocks the calling
/// thread.
struct FileSelection: Sendable {
    private(set) var details: Snapshot.Details
    private(set) var kept: [String] = []
    private(set) var dropped: [String] = []
    /// Those of `kept` that changed within the last second.
    private(set) var recent: [String] = []
    private(set) var foundFolder = false

    /// With `isFirst`, the files are all that the folder has.
    init(of changed: [String], rereading: [String], gone: [String], details: Snapshot.Details, isFirst: Bool) throws {
        self.details = details
        let recentSince = Int(Date().timeIntervalSince1970) - 1
        let listed = Set((rereading.isEmpty ? [] : changed + gone).map(\.exactKey))
        let paths = changed + rereading.filter { !listed.contains($0.exactKey) }
        // Git refuses a path behind a link, so each folder is looked at too.
        let folders = Dictionary(
            uniqueKeysWithValues: Set(Set(paths.compactMap(\.foldersAbove.last)).flatMap { $0.foldersAbove + [$0] }).map
            {
                ($0, Files.Entry("\(details.folder)/\($0.dropLast())"))
            })
        let links = Set(folders.filter { $0.value?.kind != .folder }.keys)
        let entries = paths.map { path in
            links.isEmpty || links.isDisjoint(with: path.foldersAbove) ? Files.Entry("\(details.folder)/\(path)") : nil
        }
        if isFirst { self.details.usualMode = Self.commonestMode(in: entries) ?? details.usualMode }
        for path in gone { self.details.modes[path.exactKey] = nil }
        var bytes = 0
        for (path, entry) in zip(paths, entries) {
            guard let entry, admits(entry, at: path) else {
                // Its name was changed in decoding, so nothing is found by it.
                if path.unicodeScalars.contains("\u{FFFD}") { self.details.leftOut[path] = "" }
                self.details.modes[path.exactKey] = nil
                dropped.append(path)
                continue
            }
            kept.append(path)
            bytes += entry.info.size
            if entry.changedSecond >= recentSince { recent.append(path) }
            note(mode: entry.kind == .file ? entry.mode : nil, of: path, isExecutable: entry.mode & 0o100 != 0)
            if !details.nowIgnored.isEmpty { self.details.nowIgnored.subtract(path.foldersAbove + [path]) }
        }
        for (path, entry) in folders {
            note(mode: entry?.kind == .folder ? entry?.mode : nil, of: path, isExecutable: true)
        }
        guard bytes <= SnapshotLimits.newBytes else {
            throw SnapshotRefusal(reason: "the folder has over 2 GB of new files that git does not ignore")
        }
    }

    private mutating func admits(_ entry: Files.Entry, at path: String) -> Bool {
        foundFolder = foundFolder || entry.kind == .folder
        guard entry.kind == .file else { return entry.kind == .link }
        if entry.info.size <= SnapshotLimits.fileSize, Files.isReadable("\(details.folder)/\(path)") { return true }
        details.leftOut[path] = "\(entry.info.size) \(entry.info.modified)"
        return false
    }

    private mutating func note(mode: Int?, of path: String, isExecutable: Bool) {
        details.modes[path.exactKey] = mode == details.usualMode(isExecutable: isExecutable) ? nil : mode
    }

    private static func commonestMode(in entries: [Files.Entry?]) -> Int? {
        var counts: [Int: Int] = [:]
        for case let entry? in entries where entry.kind == .file && entry.mode & 0o111 == 0 {
            counts[entry.mode, default: 0] += 1
        }
        return counts.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key
    }
}

import Foundation
import HostSystem
import ILSShared

/// Two snapshots of one folder.
struct SnapshotComparison: Sendable {
    let store: SnapshotStore
    let old: (snapshot: Snapshot, details: Snapshot.Details)
    let new: (snapshot: Snapshot, details: Snapshot.Details)

    init(from old: String, to new: String, in store: SnapshotStore) async throws {
        async let loading = store.load(commit: old)
        (self.store, self.new, self.old) = (store, try await store.load(commit: new), try await loading)
    }

    var revision: String { [store.name, old.snapshot.commit, new.snapshot.commit].joined(separator: "-") }

    /// The files that a snapshot left out, and that have changed or appeared.
    var changedWithoutContent: [String] {
        let (before, after) = (old.details.leftOut, new.details.leftOut)
        return Set(before.keys).union(after.keys).filter { before[$0] != after[$0] }.sorted()
    }

    /// Sorted by path. It lists only files that both snapshots cover.
    func differences(findingRenames: Bool) async throws -> [Difference] {
        var found = try await contentDifferences(findingRenames: findingRenames)
        let (before, after) = (old.details, new.details)
        let listed = Set(found.map(\.path.exactKey))
        let withNewMode = Set(before.modes.keys).union(after.modes.keys).filter {
            before.modes[$0] != after.modes[$0] && !$0.hasSuffix("/") && !listed.contains($0)
        }
        found += try await store.git.entries(withNewMode.compactMap(\.removingPercentEncoding), in: new.snapshot.tree)
            .map { entry in
                let state = { (side: Snapshot.Details) in
                    side.state(of: entry.path, gitMode: entry.gitMode, blob: entry.blob)
                }
                return Difference(path: entry.path, old: state(before), new: state(after), insertions: 0, deletions: 0)
            }
        return found.filter { $0.old != $0.new || $0.oldPath != nil }.filter {
            ($0.old != nil || before.leftOut[$0.path] == nil) && ($0.new != nil || after.covers($0.path))
        }.sorted { $0.path < $1.path }
    }

    /// Those of these paths that git ignored at the time of the old snapshot, which therefore cannot tell whether they
    /// existed. `scratch` is an unused path.
    func ignoredBefore(among paths: [String], scratch: String) async throws -> Set<String> {
        guard !paths.isEmpty else { return [] }
        let rules = Set(paths.flatMap(\.foldersAbove) + [""]).map { $0 + ".gitignore" }
        try await store.export(rules, of: old.snapshot, details: old.details, to: scratch)
        let excludes = scratch + ".excludes"
        try await offload { try Files.put(Array(old.details.excludes.utf8), at: excludes) }
        var git = store.git(in: scratch).with([:], options: ["-c", "core.excludesFile=\(excludes)"])
        // This command refuses the option. With `./` before it, no name is taken for anything else.
        git.options.removeAll { $0 == "--literal-pathspecs" }
        let ignored = try await git.fields(
            ["check-ignore", "--no-index", "-z", "--stdin"], input: paths.map { "./" + $0 }.nulSeparated,
            allowing: [0, 1])
        return Set(ignored.compactMap { $0.path(below: ".") })
    }

    private func contentDifferences(findingRenames: Bool) async throws -> [Difference] {
        guard old.snapshot.tree != new.snapshot.tree else { return [] }
        let renames = findingRenames ? "--find-renames" : "--no-renames"
        var fields = try await store.git.fields([
            "diff-tree", "-r", "-z", "--raw", "--numstat", renames, old.snapshot.tree, new.snapshot.tree,
        ])[...]
        var found: [Difference] = []
        while fields.first?.utf8.first == UInt8(ascii: ":"),
            let words = fields.popFirst()?.dropFirst().split(separator: " ")
        {
            let oldPath = words[4].hasPrefix("R") ? fields.popFirst() : nil
            let path = fields.popFirst() ?? ""
            found.append(
                Difference(
                    path: path, oldPath: oldPath,
                    old: old.details.state(of: oldPath ?? path, gitMode: String(words[0]), blob: String(words[2])),
                    new: new.details.state(of: path, gitMode: String(words[1]), blob: String(words[3]))))
        }
        for (index, count) in zip(found.indices, LineCount.all(in: fields)) {
            (found[index].insertions, found[index].deletions) = (count.insertions, count.deletions)
        }
        return found
    }
}

/// One entry of `git diff --numstat -z`.
struct LineCount {
    let path: String
    /// Nil for a binary file.
    let insertions: Int?
    let deletions: Int?

    static func all(in output: ArraySlice<String>) -> [LineCount] {
        var (fields, counts) = (output, [LineCount]())
        while let entry = fields.popFirst() {
            let parts = entry.unicodeScalars.split(separator: "\t", maxSplits: 2, omittingEmptySubsequences: false).map(
                String.init)
            guard parts.count == 3 else { continue }
            // A rename has its two paths in fields of their own.
            if parts[2].isEmpty { fields = fields.dropFirst() }
            let path = parts[2].isEmpty ? fields.popFirst() ?? "" : parts[2]
            counts.append(LineCount(path: path, insertions: Int(parts[0]), deletions: Int(parts[1])))
        }
        return counts
    }
}

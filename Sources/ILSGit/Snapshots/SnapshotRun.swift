import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Takes one snapshot, by bringing a folder's private index up to date. Only one may run for a folder at a time.
struct SnapshotRun {
    /// What one run leaves for the next. The file is absent while the index is being changed, so after a failure or
    /// a crash the next run starts with a new index.
    struct Progress: Codable, Sendable {
        var indexName = "index-" + Identifier.make()
        var snapshot: Snapshot?
        var details: Snapshot.Details
        /// Files that changed within a second of being read. Git compares whole seconds, and would miss a further change.
        var recent: [String] = []
        /// Repositories inside the folder, such as submodules. Each path ends with a slash.
        var nested: Set<String> = []
        /// Files that git would ignore if they were not tracked, and the state of the user's index when they were listed.
        var trackedButIgnored: [String] = []
        var userIndexMark: String?

        static func load(from folder: String) -> Progress? {
            try? JSONDecoder().decode(Self.self, from: Data(Files.bytes(of: "\(folder)/progress.json")))
        }
    }

    /// Git looks into a nested repository only if the index has a file in it, so this one stands in for a moment.
    private static let placeholder = ".ils-placeholder"
    private static let emptyBlob = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"

    private let store: SnapshotStore
    private let source: SnapshotSource
    private let workFolder: String
    private let git: GitRunner
    private let earlier: Progress?
    private var progress: Progress
    private var hasChangedIndex = false

    init(of source: SnapshotSource, in store: SnapshotStore) async {
        let workFolder = "\(store.checkoutsFolder)/\(source.checkoutName)"
        (self.store, self.source, self.workFolder) = (store, source, workFolder)
        earlier = await offload { Progress.load(from: workFolder) }
        progress = earlier ?? Progress(details: Snapshot.Details(folder: source.folder))
        git = store.git(in: source.folder).with(
            ["GIT_INDEX_FILE": "\(workFolder)/\(progress.indexName)"],
            options: ["-c", "core.excludesFile=\(workFolder)/excludes"])
    }

    mutating func take(rules: SnapshotSource.Rules) async throws -> Snapshot {
        do {
            return try await update(rules: rules)
        } catch {
            // The index itself may be what is wrong.
            await offload { [workFolder] in Files.discard(workFolder) }
            throw error
        }
    }

    private mutating func update(rules: SnapshotSource.Rules) async throws -> Snapshot {
        var haveRulesChanged = earlier == nil || rules.excludes != progress.details.excludes
        if haveRulesChanged {
            try await offload { [workFolder] in try Files.put(Array(rules.excludes.utf8), at: "\(workFolder)/excludes")
            }
        }
        let recent = progress.recent
        (progress.details.excludes, progress.details.leftOut, progress.recent) = (rules.excludes, [:], [])
        var (toReread, opened) = (recent, Set<String>())
        while true {
            let (changed, gone) = try await scan()
            let repositories = changed.filter { $0.utf8.last == 0x2F }
            haveRulesChanged = haveRulesChanged || (changed + gone + toReread).contains { $0.hasSuffix(".gitignore") }
            let foundFolder = try await record(changed.filter { $0.utf8.last != 0x2F }, gone: gone, rereading: toReread)
            toReread = []
            let unopened = repositories.filter { opened.insert($0).inserted }
            guard foundFolder || !unopened.isEmpty else { break }
            try await open(repositories: unopened)
        }
        if haveRulesChanged || !opened.isEmpty || rules.indexMark != progress.userIndexMark {
            progress.trackedButIgnored = try await source.trackedButIgnored(nested: progress.nested)
            progress.userIndexMark = rules.indexMark
        }
        try await record(progress.trackedButIgnored, gone: [], rereading: [])
        if haveRulesChanged, earlier != nil { try await dropIgnored() }
        return try await finish()
    }

    /// `changed` has the files that are new or whose status differs in any way, and nested repositories.
    private func scan() async throws -> (changed: [String], gone: [String]) {
        let git = git
        async let untracked = git.fields(["ls-files", "-z", "--others", "--exclude-standard"])
        var fields = try await git.fields(["diff-files", "-z", "--name-status"])[...]
        var (changed, gone) = (try await untracked, [String]())
        while let status = fields.popFirst(), let path = fields.popFirst() {
            if status == "D" { gone.append(path) } else { changed.append(path) }
        }
        guard changed.count <= SnapshotLimits.newFiles else {
            throw SnapshotRefusal(reason: "the folder has over 500,000 files that git does not ignore")
        }
        return (changed, gone)
    }

    /// Returns whether a file has become a folder, whose contents only a further scan lists.
    @discardableResult
    private mutating func record(_ changed: [String], gone: [String], rereading: [String]) async throws -> Bool {
        guard !(changed.isEmpty && gone.isEmpty && rereading.isEmpty) else { return false }
        let selection = try await offload {
            [details = progress.details, isFirst = earlier == nil && !hasChangedIndex] in
            try FileSelection(of: changed, rereading: rereading, gone: gone, details: details, isFirst: isFirst)
        }
        progress.details = selection.details
        progress.recent += selection.recent
        try await change(["--force-remove", "-z", "--stdin"], gone + selection.dropped + rereading)
        // Git gives up if a file is written while it reads that file.
        for attempt in 1...3 {
            do {
                try await change(["--add", "--remove", "--replace", "-z", "--stdin"], selection.kept)
                break
            } catch is APIError where attempt < 3 {}
        }
        return selection.foundFolder
    }

    private mutating func open(repositories: [String]) async throws {
        progress.nested.formUnion(repositories)
        try await change(
            ["-z", "--index-info"], repositories.map { "100644 \(Self.emptyBlob)\t\($0)\(Self.placeholder)" })
    }

    private mutating func dropIgnored() async throws {
        let ignored = ["ls-files", "-z", "--ignored", "--exclude-standard"]
        let tracked = Set(progress.trackedButIgnored)
        let dropped = try await git.fields(ignored + ["--cached"]).filter { !tracked.contains($0) }
        guard !dropped.isEmpty else { return }
        try await change(["--force-remove", "-z", "--stdin"], dropped)
        let droppedPaths = Set(dropped)
        progress.recent.removeAll(where: droppedPaths.contains)
        let listed = Set(try await git.fields(ignored + ["--others", "--directory"]))
        for path in dropped {
            progress.details.modes[path.exactKey] = nil
            // The innermost, since git also lists a folder that merely has nothing but ignored files.
            progress.details.nowIgnored.insert((path.foldersAbove + [path]).last(where: listed.contains) ?? path)
        }
    }

    private mutating func change(_ arguments: [String], _ lines: [String]) async throws {
        guard !lines.isEmpty else { return }
        if !hasChangedIndex { await offload { [workFolder] in Files.discard("\(workFolder)/progress.json") } }
        hasChangedIndex = true
        try await git(["update-index"] + arguments, input: lines.nulSeparated)
    }

    private mutating func finish() async throws -> Snapshot {
        let known = hasChangedIndex ? nil : earlier?.snapshot?.tree
        let tree = if let known { known } else { try await git.line("write-tree") ?? "" }
        let isSame = tree == earlier?.snapshot?.tree && progress.details == earlier?.details
        let snapshot =
            if isSame, let last = earlier?.snapshot { last } else {
                try await store.commit(tree: tree, details: progress.details)
            }
        progress.snapshot = snapshot
        try await offload { [progress, workFolder] in
            try JSONEncoder().encode(progress).write(to: URL(filePath: "\(workFolder)/progress.json"))
        }
        return snapshot
    }
}

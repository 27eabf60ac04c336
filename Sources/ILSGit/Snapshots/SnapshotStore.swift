import Foundation
import HostSystem
import ILSCore
import ILSShared

/// A bare git repository of ILS's own, with the snapshots of one folder, or of one repository and its worktrees.
///
/// It shares no object and no setting with the user's repository, and stores every file's bytes as they are.
struct SnapshotStore: Sendable {
    let name: String
    let path: String
    let git: GitRunner

    private static let settings = [
        "core.splitIndex=true", "index.version=4", "core.looseCompression=1", "core.protectNTFS=false",
        "core.fsync=loose-object", "core.fsyncMethod=batch", "core.attributesFile=/dev/null", "gc.auto=0",
        "pack.threads=1", "user.name=ILS", "user.email=ils@localhost",
    ]

    init(named name: String, in data: DataFolder, settings: ServiceSettings) async throws {
        (self.name, path) = (name, "\(data.snapshots)/\(name)")
        var plain = try await GitRunner(in: data.emptyFolder, settings: settings)
        plain.command.environment = plain.command.environment.filter { !$0.key.hasPrefix("GIT_") }
        plain.timeLimit = .seconds(600)
        // With a fixed date, the same files always give the same commit.
        git = plain.with(
            [
                "GIT_DIR": path, "GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1",
                "GIT_AUTHOR_DATE": "@0 +0000", "GIT_COMMITTER_DATE": "@0 +0000", "GIT_DEFAULT_HASH": "sha1",
                "GIT_DEFAULT_REF_FORMAT": "files",
            ], options: Self.settings.flatMap { ["-c", $0] })
    }

    /// Each checkout has a folder here, with its private index.
    var checkoutsFolder: String { "\(path)/checkouts" }

    func createIfMissing() async throws {
        let attributes = "\(path)/info/attributes"
        guard await offload({ !Files.exists(attributes) }) else { return }
        try await offload { try Files.makePrivateFolder(path) }
        try await git(["init", "--quiet", "--bare", "--template="])
        // This outranks the folder's own `.gitattributes`.
        try await offload {
            try Files.put(Array("* -text -filter -ident -working-tree-encoding !diff\n".utf8), at: attributes)
        }
    }

    /// Git with this folder as its working tree.
    func git(in folder: String) -> GitRunner {
        var runner = git.with(["GIT_WORK_TREE": folder])
        runner.command.directory = folder
        return runner
    }

    func commit(tree: String, details: Snapshot.Details) async throws -> Snapshot {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        let message = String(decoding: try encoder.encode(details), as: UTF8.self)
        let commit = try await git(["commit-tree", tree], input: message).trimmingCharacters(in: .newlines)
        return Snapshot(store: name, commit: commit, tree: tree)
    }

    func load(commit: String) async throws -> (snapshot: Snapshot, details: Snapshot.Details) {
        let lines = try await git(["cat-file", "commit", commit], allowing: [0, 128]).utf8.split(separator: 0x0A)
        guard let tree = lines.first?.dropFirst("tree ".utf8.count), let message = lines.last else {
            throw APIError(.notFound, "This snapshot is gone. Old snapshots are removed to save space.")
        }
        return (
            Snapshot(store: name, commit: commit, tree: String(decoding: tree, as: UTF8.self)),
            try JSONDecoder().decode(Snapshot.Details.self, from: Data(message))
        )
    }

    /// Writes files of a snapshot below a new private folder, with their permissions.
    func export(_ paths: [String], of snapshot: Snapshot, details: Snapshot.Details, to folder: String) async throws {
        let entries = try await git.entries(paths, in: snapshot.tree)
        try await offload { try Files.makePrivateFolder(folder) }
        try await git(in: folder).export(entries, to: folder)
        try await offload {
            for entry in entries {
                guard let mode = details.state(of: entry.path, gitMode: entry.gitMode, blob: entry.blob)?.mode else {
                    continue
                }
                try Files.setMode(mode, of: "\(folder)/\(entry.path)")
            }
        }
    }
}

import ClaudeCode
import HostSystem
import ILSCore
import ILSShared

/// Decides where ILS may start Claude Code and git, both of which run programs that a folder names.
package struct TrustService: Sendable {
    private let store: TrustStore
    private let home: String
    private let claudeHome: ClaudeHome
    private let changes: ChangeSignal
    private let log: Log
    /// Keeps `require` from writing an entry back that `end` has just removed.
    private let writing = AsyncLock()
    /// Cached, since `.claude.json` can be megabytes in size.
    private let knownFolders = FileCache<KnownFolders>()

    init(database: StateDatabase, settings: ServiceSettings, changes: ChangeSignal, log: Log) async throws {
        store = TrustStore(database: database)
        home = await offload { (try? Files.resolve(settings.home)) ?? settings.home }
        claudeHome = settings.claudeHome
        self.changes = changes
        self.log = log
        for (path, entry) in try await store.entries() where entry.identity == nil {
            try await noteIdentity(of: path, in: entry)
        }
    }

    package func isTrusted(_ path: String) async throws -> Bool { try await trusted(among: [path]).contains(path) }

    func trusted(among paths: [String]) async throws -> Set<String> {
        try await withRules { Set(paths.filter($0.trusts)) }
    }

    /// Those that were trusted in ILS or in Claude Code.
    package func all() async throws -> [TrustedFolder] { try await withRules { $0.all }.map(Self.folder) }

    /// The trust question to show for a folder. Nil if the folder is trusted.
    package func question(about path: String) async throws -> TrustQuestion? {
        try await withRules { rules in
            guard !rules.trusts(path) else { return nil }
            let (subject, extent) = rules.subject(of: path)
            var seen: Set<String> = []
            let lines = [path, subject].flatMap {
                FolderPrograms(of: ProjectFolder($0, home: home), home: claudeHome).lines
            }
            .filter { seen.insert($0).inserted }
            // Nothing is truncated, since harmless lines could otherwise push a harmful one out of sight.
            return TrustQuestion(
                path: subject, extent: extent,
                runs: lines.map { $0.split(whereSeparator: \.isWhitespace).joined(separator: " ") })
        }
    }

    /// Call it before starting anything in a folder. Throws `untrusted`, with the question to ask.
    package func require(_ path: String) async throws {
        try await writing.withLock {
            let rules = try await withRules { $0 }
            guard let folder = await offload({ rules.folders(covering: path).first }) else {
                var refusal = APIError(
                    .untrusted, "Claude Code and git run programs that a folder names, so trust \(path) first.")
                refusal.trustQuestion = try await question(about: path)
                throw refusal
            }
            let entry = rules.entries[folder] ?? TrustStore.Entry(kind: .claude)
            try await noteIdentity(of: folder, in: entry)
            let isRepository = await offload { rules.subject(of: folder) == (folder, .repository) }
            if entry.kind == .shared || isRepository, !rules.trustedByClaude.contains(folder) {
                await recordInClaudeCode(folder)
            }
        }
    }

    /// The path must be that of an existing folder, with links resolved.
    @discardableResult
    package func grant(_ path: String) async throws -> TrustedFolder {
        try await writing.withLock {
            let (subject, extent) = try await withRules { $0.subject(of: path) }
            guard let identity = await offload({ TrustStore.Identity(subject) }) else {
                throw APIError(.conflict, "The folder \(subject) no longer exists.")
            }
            let entry = TrustStore.Entry(kind: extent == .folder ? .folderOnly : .shared, identity: identity)
            try await store.save(entry, for: subject)
            if entry.kind == .shared { await recordInClaudeCode(subject) }
            changes.post()
            return Self.folder(subject, extent)
        }
    }

    /// Ends all trust that covers the path, in Claude Code too.
    package func end(_ path: String) async throws {
        try await writing.withLock {
            let folders = try await withRules { rules in
                let subject = rules.subject(of: path).path
                let inside = rules.entries.keys.filter { rules.subject(of: $0).path == subject }
                return Set(rules.folders(covering: path) + inside + [subject])
            }
            for folder in folders {
                try await explainingErrors(of: claudeHome.state.path) { try await claudeHome.setTrusted(false, folder) }
                try await store.remove(folder)
            }
            changes.post()
        }
    }

    /// Without this, Claude Code ignores the project's allow rules. That is safe, so a failure here is not fatal.
    private func recordInClaudeCode(_ folder: String) async {
        do { try await claudeHome.setTrusted(true, folder) } catch { log.error("trust.record", error) }
    }

    private func noteIdentity(of path: String, in entry: TrustStore.Entry) async throws {
        guard let identity = await offload({ TrustStore.Identity(path) }), identity != entry.identity else { return }
        try await store.save(TrustStore.Entry(kind: entry.kind, identity: identity), for: path)
    }

    private func withRules<Value: Sendable>(_ read: @escaping @Sendable (TrustRules) -> Value) async throws -> Value {
        let entries = try await store.entries()
        return await offload {
            let known = knownFolders.value(for: claudeHome.state.path) { claudeHome.knownFolders() }
            return read(TrustRules(home: home, entries: entries, trustedByClaude: known.trusted))
        }
    }

    private static func folder(_ path: String, _ extent: TrustedFolder.Extent) -> TrustedFolder {
        TrustedFolder(id: ProjectService.id(of: path), path: path, extent: extent)
    }
}

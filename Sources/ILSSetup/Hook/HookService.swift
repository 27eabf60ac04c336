import ClaudeCode
import HostSystem
import ILSCore
import ILSShared

/// Installs and removes the hook in the user's settings that tells ILS of external sessions' turns and permission
/// prompts.
package struct HookService: Sendable {
    /// The containers of the hook's entry: the file, its `hooks` object and the list in that. Those that were created
    /// for the hook are removed with it.
    private static let levels = [[], ["hooks"], HookEntry.Event.permission.path]
    private static let keptLevelsKey = "levelsBeforeHook"

    private let file: ClaudeFile
    private let folder: DataFolder
    private let searchPath: [String]
    private let preferences: StoredPreferences
    private let recorder: ChangeRecorder
    private let inspector: SetupInspector

    init(
        folder: DataFolder, settings: ServiceSettings, preferences: StoredPreferences, recorder: ChangeRecorder,
        inspector: SetupInspector
    ) {
        (self.folder, self.preferences, self.recorder, self.inspector) = (folder, preferences, recorder, inspector)
        file = settings.claudeHome.settings(at: .user)
        searchPath = settings.environment.searchFolders
    }

    /// For commands that run beside the server, or without one.
    package static func using<Value: Sendable>(
        _ folder: DataFolder, settings: ServiceSettings, _ work: (HookService) async throws -> Value
    ) async throws -> Value {
        let core = try await CoreServices(in: folder, settings: settings, log: .standardError, clock: SystemTime())
        let hook = HookService(
            folder: folder, settings: settings, preferences: core.preferences,
            recorder: SetupServices.recorder(core: core),
            inspector: SetupInspector(claude: core.claude, folder: folder, settings: settings, changes: core.changes))
        let value = try await work(hook)
        await core.database.close()
        return value
    }

    package func status() async -> HookStatus {
        do {
            var status = try await explainingErrors(of: file.path) {
                try await offload { self.status(in: try file.document().root) }
            }
            if status.isWorking, let report = try? await inspector.report(in: nil) {
                let error = report.reading(of: file, in: .user).errors.first
                status.problem = error.map { "Claude Code ignores \(file.path). \($0)" } ?? report.hookProblem
            }
            return status
        } catch {
            return HookStatus(isInstalled: false, problem: APIError.sentence(for: error))
        }
    }

    /// Also repairs an entry that has gone stale.
    package func install() async throws -> HookStatus {
        guard let program = await offload({ try? OwnProgram.path(searching: searchPath) }) else {
            throw APIError(.conflict, "`ils` has been moved or replaced since it started. Restart it first.")
        }
        let before = try await explainingErrors(of: file.path) {
            try await offload { try file.read().map { try JSONDocument($0).root } }
        }
        if before.map(HookEntry.all)?.isEmpty != false {
            try await preferences.set(Self.keptLevelsKey, to: Self.levels.count { before?[$0] != nil })
        }
        let entry = HookEntry(program: program, dataFolder: folder.path)
        try await recorder.editJSON(file, as: draft("Installed")) { try entry.install(in: &$0) }
        return await status()
    }

    package func remove() async throws -> HookStatus {
        let kept: Int = try await preferences.value(of: Self.keptLevelsKey) ?? 1
        try await recorder.edit(file, as: draft("Removed")) { old in
            var settings = try JSONDocument(old ?? [])
            guard !HookEntry.all(in: settings.root).isEmpty else { return old }
            let hadPromptHook = !HookEntry.all(in: settings.root, for: .prompt).isEmpty
            for event in HookEntry.Event.allCases { try HookEntry.removeAll(for: event, from: &settings) }
            if hadPromptHook { try settings.removeIfEmpty(HookEntry.Event.prompt.path) }
            for path in Self.levels.dropFirst(max(1, kept)).reversed() { try settings.removeIfEmpty(path) }
            let isLink = Files.linkTarget(of: file.path) != file.path
            return kept == 0 && settings.root == .object() && !isLink ? nil : settings.bytes
        }
        return await status()
    }

    private func draft(_ verb: String) -> ChangeDraft {
        ChangeDraft(.settings, "\(verb) the hook for external sessions", path: file.path)
    }

    private func status(in settings: JSONNode) -> HookStatus {
        let entries = HookEntry.all(in: settings)
        let problem: String? =
            if let other = entries.first(where: { $0.dataFolder != folder.path }) {
                "The hook asks the ILS whose data is in \(other.dataFolder). Install it again to have it ask this one."
            } else if let moved = entries.first(where: { !Files.isProgram($0.program) }) {
                "The hook runs \(moved.program), which is no longer there. Install it again to repair it."
            } else if entries.count == 1 {
                "The hook lacks one of its two entries. Install it again, so that a terminal’s turns get snapshots too."
            } else {
                nil
            }
        return HookStatus(isInstalled: !entries.isEmpty, problem: problem)
    }
}

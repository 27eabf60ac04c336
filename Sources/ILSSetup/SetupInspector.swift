import ClaudeCode
import Cryptography
import HostSystem
import ILSCore
import ILSShared

/// Asks Claude Code how it interprets settings, MCP servers and skills. A query runs no hook and starts no server. Each
/// query starts a process, so its result is cached until its input changes.
struct SetupInspector: Sendable {
    private struct ReportKey: Hashable {
        let place: ClaudeProgram.Place
        let stamps: [FileStamp?]
    }

    private let claude: ClaudeService
    private let folder: DataFolder
    private let settings: ServiceSettings
    private let changes: ChangeSignal
    /// Serializes queries, so that a page full of lists does not start a dozen processes at once.
    private let turns = AsyncLock()
    /// Short-lived, since a policy can change without any file that ILS knows of.
    private let reports = AnswerCache<ReportKey, SettingsReport>(lifetime: .seconds(10))
    private let readings = AnswerCache<[UInt8], SettingsReading>(lifetime: .seconds(3600))
    private let servers = AnswerCache<[UInt8], Set<String>>(lifetime: .seconds(300))
    private let skills = AnswerCache<Int, SkillReading?>(lifetime: .seconds(3600))

    /// The skills that Claude Code loads, and those that the user's own settings switched off when it was asked.
    struct SkillReading: Sendable {
        let loaded: [String: ClaudeProgram.LoadedSkill]
        let disabledByUser: Set<String>
    }

    init(claude: ClaudeService, folder: DataFolder, settings: ServiceSettings, changes: ChangeSignal) {
        self.claude = claude
        self.folder = folder
        self.settings = settings
        self.changes = changes
    }

    /// The project must be trusted. Without one, the report is about the user's own settings.
    func report(in project: ProjectFolder?) async throws -> SettingsReport {
        let place = place(of: project)
        let stamps = await offload {
            SettingsStack(home: settings.claudeHome, folder: project).layers.map { FileStamp($0.file.path) }
        }
        return try await reports.answer(for: ReportKey(place: place, stamps: stamps)) {
            try await ask { try await $0.settings(in: place) }
        }
    }

    func reading(of root: JSONNode) async throws -> SettingsReading {
        try await readings.answer(for: Self.key(root)) { try await read(root) }
    }

    /// For a screen that must not wait. Nil while Claude Code is being asked; a change is posted once it has answered.
    func readingIfKnown(of root: JSONNode) async -> SettingsReading? {
        await readings.answer(for: Self.key(root), within: .zero, whenLate: changes.post) { try await read(root) }
    }

    func acceptedServers(among entries: JSONNode, areFromProjectFile: Bool, policy: JSONNode) async throws -> Set<
        String
    > {
        let managed = await offload { ManagedServers.exist ? JSONNode.array(ManagedServers.entries) : .bool(false) }
        return try await servers.answer(for: Self.key(.array([entries, .bool(areFromProjectFile), policy, managed]))) {
            try await ask { program in
                try await folder.withScratchPath {
                    try await program.acceptedServers(
                        among: entries, areFromProjectFile: areFromProjectFile, policy: policy, scratchFolder: $0)
                }
            }
        }
    }

    /// `version` changes whenever a skill does. Nil if Claude Code cannot be asked or takes long, as with thousands of
    /// skills; a change is posted once it has answered.
    func skills(in project: ProjectFolder?, version: Int, disabled: Set<String>) async -> SkillReading? {
        let place = place(of: project)
        let reading = await skills.answer(for: version, within: .seconds(3), whenLate: changes.post) {
            try await ask { try await $0.skills(in: place) }.map { SkillReading(loaded: $0, disabledByUser: disabled) }
        }
        return reading ?? nil
    }

    /// Not cached, since Claude writes memory files as it works.
    func documents(in project: ProjectFolder?) async throws -> ClaudeProgram.Documents {
        try await ask { try await $0.documents(in: place(of: project)) }
    }

    func place(of project: ProjectFolder?) -> ClaudeProgram.Place {
        project.map { .trustedProject($0.path) } ?? .emptyFolder(folder.emptyFolder)
    }

    private func read(_ root: JSONNode) async throws -> SettingsReading {
        guard !root.children.isEmpty else { return SettingsReading.ofEmptyFile }
        return try await ask { program in
            try await folder.withScratchPath { try await program.reading(of: root, scratchFolder: $0) }
        }
    }

    private func ask<Answer>(_ question: (ClaudeProgram) async throws -> Answer) async throws -> Answer {
        let program = try await claude.program()
        return try await turns.withLock { try await question(program) }
    }

    private static func key(_ json: JSONNode) -> [UInt8] { Digest.sha256(json.oneLine.utf8) }
}

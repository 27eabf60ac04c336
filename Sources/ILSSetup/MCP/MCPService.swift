import ClaudeCode
import Foundation
import HostSystem
import ILSChat
import ILSCore
import ILSHistory
import ILSPresentation
import ILSShared

/// The MCP servers of all scopes. Only a check or a login ever starts one.
///
/// Without a scope, a name means the server that Claude Code would use: the local one, the project's, or the user's.
package struct MCPService: Sendable {
    private struct Check {
        let entry: JSONNode
        let error: String?
        let date = Date()
    }

    let resolver: SetupResolver
    let dataFolder: DataFolder
    let claude: ClaudeService
    let claudeHome: ClaudeHome
    let inspector: SetupInspector
    let trust: TrustService
    let chat: ChatService
    let changes: ChangeSignal
    let recorder: ChangeRecorder
    private let checks = Locked<[String: Check]>([:])
    private let rounds = AsyncLock()
    /// Cached, since `.claude.json` can be megabytes in size.
    private let states = FileCache<MCPState>()
    /// Without a scope, all that apply to the user and the project.
    package func list(scope: ConfigScope? = nil, projectID: String? = nil, revealing: Bool = false) async throws
        -> [MCPServer]
    {
        let place = try await resolver.place(projectID)
        return try await checked(entries(in: place, scope: scope), in: place, revealing: revealing)
    }

    package func server(
        _ name: String, scope: ConfigScope? = nil, projectID: String? = nil, revealing: Bool = false
    ) async throws -> MCPServer {
        let place = try await resolver.place(projectID)
        return try await checked([find(name, scope: scope, in: place)], in: place, revealing: revealing)[0]
    }

    /// The user's own servers. This is used for counts, so it does not wait for Claude Code.
    func usersOwn() async throws -> [MCPServer] {
        try await describe(
            entries(at: .user), in: SetupPlace(), by: resolver.settingsStack(in: SetupPlace(), waits: false))
    }

    /// Lets a server of the project's `.mcp.json` start.
    package func approve(_ name: String, projectID: String?) async throws -> MCPServer {
        let place = try await resolver.place(projectID)
        guard let folder = place.folder else { throw APIError(.validation, "Approving a server needs a projectId.") }
        _ = try await find(name, scope: .project, in: place)
        try await trust.require(folder.path)
        try await recorder.record(.approved, onServer: name, in: folder)
        await chat.reloadExtensions()
        return try await server(name, scope: .project, projectID: projectID)
    }

    package func add(_ definition: MCPDefinition) async throws -> MCPServer {
        let name = try Self.checked(definition.name ?? "")
        let location = try await resolver.place(definition.projectId).location(definition.scope)
        try await edit(location, "Added the MCP server \(name)") { document, path in
            try Self.expectFree(path + [name], in: document)
            try MCPEntry.apply(definition, at: path + [name], in: &document)
        }
        return try await server(name, scope: location.scope, projectID: definition.projectId)
    }

    /// Another name in the definition renames the server. Its scope and project say where to find it.
    package func update(_ name: String, with definition: MCPDefinition) async throws -> MCPServer {
        let place = try await resolver.place(definition.projectId)
        let entry = try await findOwn(name, scope: definition.scope, in: place)
        let newName = try definition.name.map { $0 == name ? name : try Self.checked($0) } ?? name
        let draft = try await edit(entry.location, "Edited the MCP server \(newName)") { document, path in
            guard document.root[path + [name]] != nil else { throw Self.notFound }
            try MCPEntry.apply(definition, at: path + [name], in: &document)
            guard newName != name else { return }
            try Self.expectFree(path + [newName], in: document)
            try document.set(path + [newName], to: document.root[path + [name]])
            try document.set(path + [name], to: nil)
        }
        if newName != name { try await copyBans(on: entry, to: newName, in: place, as: draft) }
        return try await server(newName, scope: entry.location.scope, projectID: definition.projectId)
    }

    package func delete(_ name: String, scope: ConfigScope? = nil, projectID: String? = nil) async throws {
        let entry = try await findOwn(name, scope: scope, in: resolver.place(projectID))
        try await edit(entry.location, "Deleted the MCP server \(name)") { try $0.set($1 + [name], to: nil) }
    }

    /// For one project or, without one, for all.
    package func setEnabled(
        _ isEnabled: Bool, _ name: String, scope: ConfigScope? = nil, projectID: String? = nil
    ) async throws {
        let place = try await resolver.place(projectID)
        let entry = try await find(name, scope: scope, in: place)
        let home = claudeHome
        let file = place.folder == nil ? home.settings(at: .user) : home.state
        let reach = place.folder.map { "in \(Folder(path: $0.root).name)" } ?? "everywhere"
        let summary = "\(isEnabled ? "Enabled" : "Disabled") the MCP server \(name) \(reach)"
        let draft = ChangeDraft(.mcp, summary, path: file.path)
        guard let folder = place.folder else {
            try await resolver.settingsStack(in: place).expectUsable()
            return try await recorder.editJSON(file, as: draft) { try $0.setServer(name, isEnabled: isEnabled) }
        }
        if isEnabled { try await liftBans(on: entry, in: place, as: draft) }
        try await recorder.editJSON(file, as: draft) {
            try $0.setServer(name, isEnabled: isEnabled, inRoot: folder.root)
        }
    }

    /// Has Claude Code start the server or connect to it.
    package func check(_ name: String, scope: ConfigScope? = nil, projectID: String? = nil) async throws -> MCPServer {
        let (entry, error) = try await starting(name, scope: scope, projectID: projectID) { program, server in
            do {
                return try await program.check(server)
            } catch let failure as ClaudeProgram.Failure {
                return "Claude Code could not check it. \(failure)"
            }
        }
        checks.withLock { $0[entry.id] = Check(entry: entry.json, error: error.map(entry.hidingSecrets)) }
        changes.post()
        return try await checked([entry], in: resolver.place(projectID))[0]
    }

    /// Throws unless the server may be started by itself.
    func starting<Result: Sendable>(
        _ name: String, scope: ConfigScope?, projectID: String?,
        _ start: (ClaudeProgram, ClaudeProgram.LoneServer) async throws -> Result
    ) async throws -> (entry: MCPEntry, result: Result) {
        let place = try await resolver.place(projectID)
        let entry = try await find(name, scope: scope, in: place)
        if entry.location != .user, let folder = place.folder { try await trust.require(folder.path) }
        let before = try await checked([entry], in: place)[0]
        if before.awaitsApproval == true || (entry.scope == .project && !before.isEnabled) {
            throw APIError(.conflict, "A check would start this project’s server. Approve it first.")
        }
        if entry.provider == .plugin { throw APIError(.conflict, "A plugin’s server starts only in a chat.") }
        if entry.provider == nil, await offload({ ManagedServers.exist }) { throw APIError(.conflict, Self.forbidden) }
        return try await dataFolder.withScratchPath { file in
            let server = ClaudeProgram.LoneServer(
                name, entry: entry.json, isManaged: entry.provider == .managed,
                in: inspector.place(of: place.trustedFolder), scratchFile: file)
            return (entry, try await start(claude.program(), server))
        }
    }

    /// Checks those of the user's own servers that are due, outside any project.
    package func checkThoseDue() async {
        // A second caller waits, and then finds nothing left to do.
        await rounds.withLock {
            let due = ((try? await list(scope: .user)) ?? []).filter { $0.isDueForCheck() }
            await withTaskGroup(of: Void.self) { group in
                for (index, server) in due.enumerated() {
                    if index >= Self.checksAtOnce { await group.next() }
                    group.addTask { await checkIfDue(server.name) }
                }
            }
        }
    }

    /// It may have been switched off while it waited for its turn.
    private func checkIfDue(_ name: String) async {
        guard (try? await server(name, scope: .user))?.isDueForCheck() == true else { return }
        _ = try? await check(name, scope: .user)
    }

    /// Limited, since each check starts a `claude` process.
    private static let checksAtOnce = 2
    private static let forbidden = "Your organisation’s policy allows only the MCP servers that it provides."
    private static let notFound = APIError(.notFound, "There is no MCP server of this name.")

    private static func checked(_ name: String) throws -> String {
        if let problem = MCPRules.problem(inName: name) { throw APIError(.validation, problem) }
        return name
    }

    private static func expectFree(_ path: [String], in document: JSONDocument) throws {
        guard document.root[path] != nil else { return }
        throw APIError(.conflict, "This scope already has an MCP server named \(path.last ?? "").")
    }

    /// Removes the server's bans from the local settings. Throws if another file bans it: that ban applies beyond this
    /// user and project, so ILS must not remove it silently.
    private func liftBans(on entry: MCPEntry, in place: SetupPlace, as draft: ChangeDraft) async throws {
        let (name, scope) = (entry.name, entry.location.scope)
        let layers = await resolver.settingsStack(in: place).layers.filter { $0.bans(server: name, scope: scope) }
        if let wider = layers.first(where: { $0.location.scope != .local }) {
            throw APIError(
                .conflict, "\(name) is disabled by the \(wider.location.scope.rawValue) settings. Enable it there.")
        }
        for layer in layers {
            try await recorder.editJSON(layer.file, as: draft) { try $0.setServer(name, isEnabled: true) }
        }
    }

    /// Claude Code switches servers off by name, so a new name would switch one on again.
    private func copyBans(on entry: MCPEntry, to name: String, in place: SetupPlace, as draft: ChangeDraft) async throws
    {
        let folders = try await describe([entry], in: place, by: resolver.settingsStack(in: place))[0].disabledIn
        try await recorder.editJSON(claudeHome.state, as: draft) {
            for folder in folders { try $0.setServer(name, isEnabled: false, inRoot: folder) }
        }
        for layer in await resolver.settingsStack(in: place).layers
        where layer.bans(server: entry.name, scope: entry.location.scope) {
            try await recorder.editJSON(layer.file, as: draft) { try $0.setServer(name, isEnabled: false) }
        }
    }

    @discardableResult
    private func edit(
        _ location: ConfigLocation, _ summary: String,
        _ change: @escaping @Sendable (inout JSONDocument, [String]) throws -> Void
    ) async throws -> ChangeDraft {
        let (file, path) = claudeHome.servers(at: location)
        let draft = ChangeDraft(.mcp, summary, path: file.path)
        try await recorder.editJSON(file, as: draft) { try change(&$0, path) }
        return draft
    }

    private func state() async throws -> MCPState {
        let file = claudeHome.state
        return try await explainingErrors(of: file.path) {
            try await offload { try states.value(for: file.path) { MCPState(try file.document().root) } }
        }
    }

    private func entries(in place: SetupPlace, scope: ConfigScope?) async throws -> [MCPEntry] {
        if [.provided, .managed, .plugin].contains(scope) {
            return await providedEntries(in: place).filter { scope == .provided || $0.scope == scope }
        }
        var entries = scope == nil ? await providedEntries(in: place) : []
        for location in scope == nil ? ConfigLocation.all(in: place.folder) : [try place.location(scope)] {
            var own = try await self.entries(at: location)
            if case .project(let folder) = location {
                for parent in await offload({ folder.parentsWithServers }) {
                    // A broken file in a parent folder must not keep the project's own servers from being managed.
                    let inherited = (try? await self.entries(at: .project(parent))) ?? []
                    own += inherited.filter { entry in !own.contains { $0.name == entry.name } }
                }
            }
            entries += own
        }
        return entries
    }

    private func providedEntries(in place: SetupPlace) async -> [MCPEntry] {
        let enabled = await resolver.settingsStack(in: place).enabledPlugins
        return await offload {
            let plugins = ((try? claudeHome.installedPlugins(in: place)) ?? []).filter {
                enabled.contains($0.id)
            }
            return ManagedServers.entries.map { MCPEntry(name: $0.key, location: .user, json: $0, provider: .managed) }
                + plugins.flatMap(\.servers).map {
                    MCPEntry(name: $0.name, location: .user, json: $0.entry, provider: .plugin)
                }
        }
    }

    private func findOwn(_ name: String, scope: ConfigScope?, in place: SetupPlace) async throws -> MCPEntry {
        let entry = try await find(name, scope: scope, in: place)
        guard let provider = entry.provider else { return entry }
        let owner = provider == .plugin ? "a plugin" : "your organisation’s policy"
        throw APIError(.conflict, "This server comes from \(owner), so it cannot be changed here.")
    }

    private func entries(at location: ConfigLocation) async throws -> [MCPEntry] {
        let (file, path) = claudeHome.servers(at: location)
        let root = file.kind == .state ? try await state().root : try await watchedRoot(of: file)
        return (root[path]?.members ?? []).map { MCPEntry(name: $0.key, location: location, json: $0) }
    }

    private func watchedRoot(of file: ClaudeFile) async throws -> JSONNode {
        try await recorder.noticeChanges(to: [file])
        return try await explainingErrors(of: file.path) { try await offload { try file.document().root } }
    }

    private func find(_ name: String, scope: ConfigScope?, in place: SetupPlace) async throws -> MCPEntry {
        guard let entry = try await entries(in: place, scope: scope).last(where: { $0.name == name }) else {
            throw Self.notFound
        }
        return entry
    }

    /// With a note beside each entry that Claude Code does not use.
    private func checked(_ entries: [MCPEntry], in place: SetupPlace, revealing: Bool = false) async throws
        -> [MCPServer]
    {
        guard !entries.isEmpty else { return [] }
        let settings = await resolver.settingsStack(in: place)
        var servers = try await describe(entries, in: place, by: settings, revealing: revealing)
        let asked = entries.filter { $0.provider == nil && (place.isTrusted || $0.location == .user) }
        let all = place.trustedFolder == nil ? nil : try? await self.entries(in: place, scope: nil)
        let rivals = (all ?? asked).filter { $0.provider == nil }
        let dropped = await droppedIDs(among: rivals, by: settings)
        let (isManaged, pending) = await offload {
            let project = place.folder.map { ProjectServers(in: $0, home: claudeHome) }
            return (ManagedServers.exist, Set(project?.awaitingApproval.map(\.name) ?? []))
        }
        let waits = { (entry: MCPEntry) in entry.scope == .project && pending.contains(entry.name) }
        for (index, entry) in entries.enumerated() where entry.provider != .managed {
            let used = rivals.last { $0.name == entry.name && !dropped.contains($0.id) && !waits($0) }
            if isManaged {
                servers[index].note = Self.forbidden
            } else if entry.location != .user, !place.isTrusted {
                servers[index].note = SetupPlace.untrustedNote
            } else if dropped.contains(entry.id) {
                let cause = MCPRules.problem(inEntry: entry.json) ?? "It is not valid, or the settings forbid it."
                servers[index].note = "Claude Code cannot use this entry. \(cause)"
            } else if waits(entry) {
                servers[index].awaitsApproval = true
                servers[index].note = "It starts only once you have approved it."
            } else if let used, used.id != entry.id {
                servers[index].note = "The \(used.scope.rawValue) server of this name is used instead."
            }
        }
        return servers
    }

    /// Empty if Claude Code cannot be asked.
    private func droppedIDs(among entries: [MCPEntry], by settings: SettingsStack) async -> Set<String> {
        var dropped: Set<String> = []
        for (scope, group) in Dictionary(grouping: entries, by: \.scope) {
            let accepted = try? await inspector.acceptedServers(
                among: .object(group.map { ($0.name, $0.json) }), areFromProjectFile: scope == .project,
                policy: settings.serverPolicy)
            dropped.formUnion(group.filter { accepted?.contains($0.name) == false }.map(\.id))
        }
        return dropped
    }

    private func describe(
        _ entries: [MCPEntry], in place: SetupPlace, by settings: SettingsStack, revealing: Bool = false
    ) async throws -> [MCPServer] {
        let state = try await state()
        return entries.map { entry in
            var server = entry.server(revealing: revealing)
            server.projectId = place.projectID
            server.disabledIn = state.folders(disabling: entry.name, scope: server.scope)
                .filter { entry.location == .user || $0 == place.folder?.root }
            server.isEnabled =
                !server.disabledIn.contains { $0 == place.folder?.root }
                && !settings.layers.contains { $0.bans(server: entry.name, scope: server.scope) }
            if let check = checks.withLock({ $0[entry.id] }), check.entry == entry.json {
                server.status = check.error == nil ? .healthy : .unhealthy
                (server.error, server.checkedAt) = (check.error, check.date)
                server.needsLogin = check.error == ClaudeProgram.serverWantsLogin ? true : nil
            }
            return server
        }
    }
}

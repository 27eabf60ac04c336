import ClaudeCode
import HostSystem
import ILSChat
import ILSCore
import ILSShared

/// Lists and changes the hooks of a settings file one at a time.
package struct HookEditor: Sendable {
    let resolver: SetupResolver
    let claudeHome: ClaudeHome
    let inspector: SetupInspector
    let chat: ChatService
    let recorder: ChangeRecorder

    private static let notFound = APIError(
        .notFound, "This hook was changed or deleted meanwhile. Open the list again.")

    package func list(scope: ConfigScope?, projectID: String?, revealing: Bool = false) async throws -> HookList {
        let place = try await resolver.place(projectID)
        let location = try place.location(scope)
        let file = claudeHome.settings(at: location)
        let (root, report) = (try await root(of: file), try await report(in: place))
        let isAsked = place.isTrusted || location == .user
        let accepted = isAsked ? try? await inspector.reading(of: root) : nil
        let used = accepted.map { HookHandler.all(in: JSONNode($0.accepted ?? [:])).map(\.definition) }
        let hooks = Self.identified(in: root).map { id, handler in
            let shown = (revealing ? handler : handler.with(SecretJSON.masked(handler.json, at: handler.maskPath)))
                .definition
            var hook = Hook(id: id, scope: location.scope, projectId: place.projectID, definition: shown)
            if used?.contains(handler.definition) == false {
                hook.note = "Claude Code ignores this hook. The settings editor shows why."
            }
            return hook
        }
        return HookList(
            events: report.hookEvents, hooks: hooks, note: isAsked ? report.hookProblem : SetupPlace.untrustedNote)
    }

    /// Adds a hook, or with an `id` changes one.
    package func save(_ definition: HookDefinition, replacing id: String?, scope: ConfigScope?, projectID: String?)
        async throws -> HookList
    {
        let place = try await resolver.place(projectID)
        let file = claudeHome.settings(at: try place.location(scope))
        try Self.check(definition, against: try await report(in: place).hookEvents)
        var old: HookHandler?
        if let id { old = try Self.handler(id, in: try await root(of: file)) }
        let typed = try HookHandler.make(definition, updating: old?.json)
        let new = typed.with(try SecretJSON.unmasked(typed.json, from: old?.json, at: typed.maskPath))
        let reading = try await inspector.reading(of: new.settings)
        guard reading.errors.isEmpty, reading.dropped(from: new.settings).isEmpty else {
            let reason = reading.errors.first.map { " \($0)" } ?? " Check its type and its action."
            throw APIError(.validation, "Claude Code would not use this hook.\(reason)")
        }
        try await edit(file, "\(id == nil ? "Added" : "Edited") a \(definition.event) hook") { document in
            guard let id else { return try new.add(to: &document) }
            try Self.handler(id, in: document.root).replace(with: new, in: &document)
        }
        return try await list(scope: scope, projectID: projectID)
    }

    package func delete(_ id: String, scope: ConfigScope?, projectID: String?) async throws {
        let file = claudeHome.settings(at: try await resolver.place(projectID).location(scope))
        let event = try Self.handler(id, in: try await root(of: file)).event
        try await edit(file, "Deleted a \(event) hook") {
            try Self.handler(id, in: $0.root).replace(with: nil, in: &$0)
        }
    }

    private func edit(
        _ file: ClaudeFile, _ summary: String, _ change: @escaping @Sendable (inout JSONDocument) throws -> Void
    )
        async throws
    {
        try await recorder.editJSON(file, as: ChangeDraft(.settings, summary, path: file.path), change)
        await chat.reloadExtensions()
    }

    private func root(of file: ClaudeFile) async throws -> JSONNode {
        try await recorder.noticeChanges(to: [file])
        return try await explainingErrors(of: file.path) { try await offload { try file.document().root } }
    }

    private func report(in place: SetupPlace) async throws -> SettingsReport {
        do {
            return try await inspector.report(in: place.trustedFolder)
        } catch let failure as ClaudeProgram.Failure {
            throw APIError(.upstream, "Claude Code could not be asked for its hook events. \(failure)")
        }
    }

    private static func check(_ definition: HookDefinition, against events: [HookEvent]) throws {
        guard let event = events.first(where: { $0.name == definition.event }) else {
            throw APIError(.validation, "The event is not one that Claude Code has.")
        }
        if definition.matcher?.isEmpty == false, !event.supportsMatcher {
            throw APIError(.validation, "The matcher must be empty, since \(event.name) hooks always run.")
        }
        if definition.action.allSatisfy(\.isWhitespace) { throw APIError(.validation, "The action is empty.") }
        if let timeout = definition.timeout, !(timeout > 0 && timeout.isFinite) {
            throw APIError(.validation, "The timeout must be a number of seconds above 0.")
        }
    }

    private static func handler(_ id: String, in root: JSONNode) throws -> HookHandler {
        guard let found = identified(in: root).first(where: { $0.id == id }) else { throw notFound }
        return found.handler
    }

    /// An id comes from the hook's content, so it outlasts changes to the others. Equal hooks are numbered.
    private static func identified(in root: JSONNode) -> [(id: String, handler: HookHandler)] {
        var counts: [String: Int] = [:]
        return HookHandler.all(in: root).map { handler in
            let content = handler.settings.oneLine
            counts[content, default: 0] += 1
            return (Identifier.derived(from: "hook:\(counts[content, default: 0]):\(content)"), handler)
        }
    }
}

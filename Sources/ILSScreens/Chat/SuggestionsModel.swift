import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The list above the composer: the palette, the models, the modes, or the files for an `@`.
@MainActor @Observable
public final class SuggestionsModel {
    public enum Request: Equatable, Sendable {
        case typed(Completion)
        /// From a button: all of the palette, or one group of it.
        case palette(Suggestion.Group?)
    }

    private let sessionID: String
    private let composer: ComposerModel
    private let workspace: Workspace
    /// The list that a button opened. It applies only until the text changes.
    private var opened: (request: Request, text: String)?
    private var found: [Suggestion] = []
    /// Cached while the list is open, so that a keystroke needs no request.
    @ObservationIgnored private var commands: [SlashCommand]?
    @ObservationIgnored private var models: [ClaudeModel]?

    init(sessionID: String, in workspace: Workspace) {
        self.sessionID = sessionID
        self.workspace = workspace
        composer = workspace.composer(for: sessionID)
    }

    /// Call `load` whenever this changes.
    public var request: Request? {
        if let opened, opened.text == composer.text { return opened.request }
        return Completion(atEndOf: composer.text).map(Request.typed)
    }

    /// While the next list loads, the last one stays, if it is of the same kind.
    public var items: [Suggestion] {
        switch request {
        case nil: []
        case .typed(.file): found.filter { $0.group == .files }
        case .palette(let group?): found.filter { $0.group == group }
        case .typed(.command), .palette(nil): found.filter { $0.group != .files }
        }
    }

    public var groups: [(name: String, items: [Suggestion])] {
        items.reduce(into: []) { groups, item in
            if groups.last?.name != item.group.rawValue { groups.append((item.group.rawValue, [])) }
            groups[groups.count - 1].items.append(item)
        }
    }

    public func toggle(_ group: Suggestion.Group? = nil) {
        opened = request == .palette(group) ? nil : (.palette(group), composer.text)
    }

    public func load() async {
        if opened != nil, opened?.text != composer.text { opened = nil }
        guard let asked = request else {
            (found, commands, models) = ([], nil, nil)
            return
        }
        let fresh = await suggestions(for: asked)
        if asked == request, !Task.isCancelled { found = fresh }
    }

    public func choose(_ suggestion: Suggestion) async {
        guard let request else { return }
        opened = nil
        switch suggestion.action {
        case .insert(let text):
            write(text, for: request)
        case .setModel(let model):
            write("", for: request)
            let chosen = model == "default" ? nil : model
            await change(SessionOptions(model: chosen ?? "")) { $0.model = chosen }
        case .setMode(let mode):
            write("", for: request)
            await change(SessionOptions(permissionMode: mode)) { $0.permissionMode = mode }
        case .setEffort(let level):
            write("", for: request)
            await change(SessionOptions(effort: level)) { $0.effort = level.isEmpty ? nil : level }
        case .setFastMode(let isOn):
            write("", for: request)
            await change(SessionOptions(fastMode: isOn)) { $0.fastMode = isOn }
        }
    }

    /// If a button opened the list, there is no typed text to replace, so a command goes before the draft.
    private func write(_ text: String, for request: Request) {
        if case .typed(let completion) = request {
            composer.text = String(decoding: composer.text.utf16.dropLast(completion.length), as: UTF16.self) + text
        } else {
            composer.text = text + composer.text
        }
    }

    private func change(_ options: SessionOptions, showing edit: @escaping (inout Session) -> Void) async {
        await workspace.actions.edit(sessionID, showing: edit) {
            try await $0.updateSession(sessionID, options: options)
        }
    }

    private func suggestions(for request: Request) async -> [Suggestion] {
        switch request {
        case .typed(.file(let typed)): await files(matching: typed)
        case .typed(.command(let typed)): await palette(matching: typed, only: nil)
        case .palette(let group): await palette(matching: "", only: group)
        }
    }

    private func files(matching typed: String) async -> [Suggestion] {
        guard await workspace.platform.waitForTyping() else { return [] }
        let paths = try? await workspace.connection.perform { try await $0.files(matching: typed, in: sessionID) }
        return Suggestion.files(paths ?? [])
    }

    /// Omits what fails to load, since choosing another model or mode may fix a process that will not start.
    private func palette(matching typed: String, only group: Suggestion.Group?) async -> [Suggestion] {
        let connection = workspace.connection
        if group == nil, commands == nil {
            commands = try? await connection.perform { try await $0.commands(in: sessionID) }
        }
        if group != .modes, models == nil { models = try? await connection.perform { try await $0.models() } }
        var session = workspace.knownSession(sessionID)
        if session == nil { session = await workspace.freshSession(sessionID) }
        guard let session else { return [] }
        return Suggestion.palette(
            matching: typed, commands: commands ?? [], models: models ?? [], session: session,
            allowsBypass: connection.status?.allowsBypass == true)
    }
}

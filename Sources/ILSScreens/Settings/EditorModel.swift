import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// Edits a settings file, a CLAUDE.md or a SKILL.md. Typed text stays on the phone until it is saved or discarded.
@MainActor @Observable
public final class EditorModel {
    /// Unsaved text, with the version that it began from, so that a conflict is still noticed days later.
    private struct Unsaved: Codable, Sendable {
        let base: ConfigText
        let text: String
    }

    public private(set) var file: EditedFile
    public private(set) var state = LoadState.loading
    /// The file as it is now, if it has changed since the draft began.
    public private(set) var conflict: ConfigText?
    /// Why saving was refused.
    public private(set) var problem: String?
    public private(set) var isSaving = false
    public var isAskingToLeave = false
    public private(set) var showsSecrets = false

    private var current = ConfigDraft(ConfigText(scope: .user, path: "", text: "", revision: ""))
    private var checked: (text: String, result: ConfigValidation)?
    private var models: [ClaudeModel] = []
    /// The project for which the text was loaded.
    private var projectID: String?
    private let sheet: Navigation.Sheet
    private let workspace: Workspace

    public init(_ file: EditedFile, in workspace: Workspace) {
        self.file = file
        sheet = .editor(file)
        self.workspace = workspace
    }

    public var draft: ConfigDraft {
        get { current }
        set {
            guard state == .loaded else { return }
            (current, problem) = (newValue, nil)
            keep(hasUnsavedChanges ? Unsaved(base: current.saved, text: current.text) : nil)
        }
    }

    /// It cannot change while there is unsaved text.
    public var scope: ConfigScope {
        get { file.scope ?? .user }
        set {
            guard file.scope != nil, newValue != scope, !hasUnsavedChanges else { return }
            (file, state) = (file.isSettings ? .settings(newValue) : .instructions(newValue), .loading)
        }
    }

    /// `load` must start again when this changes.
    public var query: String { file.draftName(projectID: workspace.setup.projectID) }
    public var hasUnsavedChanges: Bool { state == .loaded && current.hasUnsavedChanges }
    public var canSave: Bool {
        hasUnsavedChanges && !isSaving && conflict == nil && (!file.isSettings || current.syntaxProblem == nil)
    }
    public var canUseQuickSettings: Bool { current.syntaxProblem == nil }
    public var modelChoices: [Choice] { current.modelChoices(models) }

    /// For settings. Syntax is checked at once; the types need the server, and until it has answered this is nil.
    public var validity: StateLabel? {
        guard file.isSettings else { return nil }
        if let problem = current.syntaxProblem { return ConfigValidation([problem]).state }
        return checked?.text == current.text ? checked?.result.state : nil
    }

    public func load() async {
        let (file, projectID, name) = (file, workspace.setup.projectID, query)
        (state, conflict, problem, self.projectID) = (.loading, nil, nil, projectID)
        guard projectID != nil || !file.needsProject else {
            state = .empty(.noProjectChosen)
            return
        }
        if let unsaved: Unsaved = await workspace.documents.load(name), name == query {
            show(unsaved.base, text: unsaved.text)
        }
        do {
            let fresh = try await workspace.connection.perform {
                try await file.read(with: $0, projectID: projectID, reveal: showsSecrets)
            }
            if name == query { take(fresh) }
        } catch {
            if name == query { state.fail(with: error) }
        }
    }

    /// It loads the file again, so it does nothing while there is unsaved text.
    public func toggleSecrets() async {
        guard !hasUnsavedChanges else { return }
        showsSecrets.toggle()
        await load()
    }

    public func loadModels() async {
        guard file.isSettings else { return }
        models = (try? await workspace.connection.perform { try await $0.models() }) ?? models
    }

    /// Must start again when the text changes.
    public func validate() async {
        let text = current.text
        guard file.isSettings, current.syntaxProblem == nil, await workspace.platform.waitForTyping(),
            let result = try? await workspace.connection.perform({
                try await $0.validateConfig(text, scope: scope, projectId: projectID)
            })
        else { return }
        if text == current.text { checked = (text, result) }
    }

    public func save() async {
        guard canSave else { return }
        isSaving = true
        defer { isSaving = false }
        let sent = current
        do {
            let saved = try await workspace.setup.record {
                try await file.write(sent.text, revision: sent.saved.revision, with: $0, projectID: projectID)
            }
            // What was typed while it was on its way stays in the editor.
            rebase(on: saved, text: current.text == sent.text ? saved.text : current.text)
            if !hasUnsavedChanges { close() }
        } catch {
            if (error as? ILSError)?.code == .conflict { await lookForConflict() }
            problem = conflict == nil ? error.sentence : nil
        }
    }

    /// Resolves a conflict by overwriting the other version, which remains in the settings history.
    public func keepMine() async {
        guard let theirs = conflict.take() else { return }
        rebase(on: theirs, text: current.text)
        await save()
    }

    public func takeTheirs() { if let theirs = conflict.take() { draft = ConfigDraft(theirs) } }

    public func cancel() { if hasUnsavedChanges { isAskingToLeave = true } else { close() } }

    public func discard() {
        draft = ConfigDraft(current.saved)
        close()
    }

    private func close() { if workspace.navigation.sheet == sheet { workspace.navigation.sheet = nil } }

    private func lookForConflict() async {
        let fresh = try? await workspace.connection.perform { try await file.read(with: $0, projectID: projectID) }
        if let fresh, fresh.revision != current.saved.revision { conflict = fresh }
    }

    private func take(_ fresh: ConfigText) {
        if !hasUnsavedChanges || current.text == fresh.text {
            show(fresh, text: fresh.text)
            keep(nil)
        } else if fresh.revision != current.saved.revision {
            conflict = fresh
        }
    }

    private func show(_ base: ConfigText, text: String) {
        (current, state) = (ConfigDraft(base), .loaded)
        current.text = text
    }

    private func rebase(on base: ConfigText, text: String) {
        current = ConfigDraft(base)
        draft.text = text
    }

    private func keep(_ unsaved: Unsaved?) {
        workspace.documents.save(unsaved, as: file.draftName(projectID: projectID)) { [weak self] error in
            Task { @MainActor in self?.problem = "This phone could not keep a copy of your text. \(error.sentence)" }
        }
    }
}

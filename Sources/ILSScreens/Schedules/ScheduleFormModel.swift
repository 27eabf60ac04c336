import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The sheet for a new schedule, a message to send later, or an existing schedule.
@MainActor @Observable
public final class ScheduleFormModel {
    public var form: ScheduleForm
    public private(set) var problem: String?
    public private(set) var isSaving = false
    public var isConfirmingTrust = false
    public var isConfirmingDiscard = false
    /// What `isConfirmingTrust` asks.
    public private(set) var trustQuestion = ""
    public private(set) var models: [ClaudeModel] = []
    /// Where each run starts its session.
    public let folder: FolderPickerModel

    private let existing: Schedule?
    private let initial: ScheduleForm
    /// Saving again after an unclear failure makes no second schedule.
    private let newID = UUID()
    private let workspace: Workspace

    /// For a session, it starts with the text in that session's composer.
    public convenience init(sessionID: String?, in workspace: Workspace) {
        var form = ScheduleForm(sessionID: sessionID, zone: .current)
        form.prompt = sessionID.map { workspace.composer(for: $0).text } ?? ""
        self.init(form, existing: nil, in: workspace)
    }

    public convenience init(_ schedule: Schedule, in workspace: Workspace) {
        self.init(ScheduleForm(schedule, zone: .current), existing: schedule, in: workspace)
    }

    private init(_ form: ScheduleForm, existing: Schedule?, in workspace: Workspace) {
        (self.form, initial, self.existing, self.workspace) = (form, form, existing, workspace)
        folder = FolderPickerModel(in: workspace)
        folder.path = existing?.path ?? ""
    }

    public var title: String {
        existing != nil ? Phrase.editSchedule : form.sessionID == nil ? Phrase.newSchedule : Phrase.sendLater
    }

    public var modeChoices: [Choice] {
        form.session.modeChoices(allowsBypass: workspace.connection.status?.allowsBypass == true, isNew: true)
    }

    public var hasChanges: Bool { form != initial || existing?.path.map { $0 != folder.path } == true }

    public var canSave: Bool {
        !isSaving && !form.prompt.allSatisfy(\.isWhitespace) && (form.sessionID != nil || !folder.path.isEmpty)
    }

    public func load() async {
        guard form.sessionID == nil else { return }
        if folder.listing == nil { if existing == nil { await folder.start() } else { await folder.open(folder.path) } }
        models = (try? await workspace.connection.perform { try await $0.models() }) ?? models
    }

    /// On success the sheet closes.
    public func save(trusting: Bool = false) async {
        guard canSave else { return }
        (isSaving, problem) = (true, nil)
        defer { isSaving = false }
        do {
            var request = try form.request(in: folder.path)
            (request.id, request.trust, request.isPaused) = (newID.uuidString, trusting, existing?.isPausedByUser)
            _ = try await workspace.connection.perform { client in
                guard let existing else { return try await client.createSchedule(request) }
                return try await client.updateSchedule(existing.id, with: request)
            }
            if existing == nil, let id = form.sessionID {
                workspace.composer(for: id).removeFromFront([initial.prompt])
            }
            close()
            await workspace.refreshShownScreens()
        } catch {
            problem = error.trustQuestion == nil ? error.sentence : nil
            trustQuestion = error.trustQuestion?.text ?? ""
            isConfirmingTrust = error.trustQuestion != nil
        }
    }

    public func cancel() { if hasChanges { isConfirmingDiscard = true } else { close() } }

    /// A slow save can end after the user has gone on to another sheet.
    public func close() {
        let own: Navigation.Sheet = existing.map { .schedule($0) } ?? .newSchedule(sessionID: form.sessionID)
        if workspace.navigation.sheet == own { workspace.navigation.sheet = nil }
    }
}

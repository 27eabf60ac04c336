import ILSPresentation
import ILSScreens
import SwiftUI

struct ScheduleFormView: View {
    @State private var model: ScheduleFormModel

    init(model: ScheduleFormModel) { _model = State(initialValue: model) }

    var body: some View {
        EditingFrame(
            title: model.title, hasUnsavedChanges: model.hasChanges, canSave: model.canSave,
            isAsking: $model.isConfirmingDiscard, cancel: { model.cancel() }, save: { await model.save() },
            discard: { model.close() }, content: { fields }
        )
        .asking(model.trustQuestion, isPresented: $model.isConfirmingTrust) {
            Button("Trust and save") { Task { await model.save(trusting: true) } }
        }
        .task { await model.load() }
    }

    @ViewBuilder private var fields: some View {
        ProblemSection(problem: model.problem)
        Section {
            TextField("Prompt", text: $model.form.prompt, axis: .vertical).lineLimit(3...10)
        } footer: {
            if model.form.sessionID != nil { Text(Phrase.sendLaterHint) }
        }
        Section("When") { timing }
        Section(Phrase.nextRuns) { nextRuns }
        if model.form.sessionID == nil {
            FolderSections(folder: model.folder, usesWorktree: $model.form.session.usesWorktree)
            SessionOptionSections(form: $model.form.session, models: model.models, modeChoices: model.modeChoices)
        }
    }

    @ViewBuilder private var timing: some View {
        Picker("Repeat", selection: $model.form.rhythm) {
            ForEach(ScheduleForm.Rhythm.allCases) { rhythm in Text(rhythm.label).tag(rhythm) }
        }
        if model.form.rhythm == .once {
            DatePicker("At", selection: $model.form.date, displayedComponents: [.date, .hourAndMinute])
        }
        if model.form.rhythm == .weekly {
            Picker("Day", selection: $model.form.weekday) {
                ForEach(ScheduleForm.weekdayChoices) { choice in Text(choice.label).tag(choice.id) }
            }
        }
        if model.form.rhythm.hasTime {
            DatePicker("Time", selection: $model.form.timeOfDay, displayedComponents: .hourAndMinute)
        }
        if model.form.rhythm == .cron {
            TextField("Cron line", text: $model.form.cron)
                .font(Theme.code)
                .textInputAutocapitalization(.never)
                .autocorrectionDisabled()
            Note(Phrase.cronHint, tone: .neutral)
        }
    }

    @ViewBuilder private var nextRuns: some View {
        let preview = model.form.preview()
        ForEach(preview.lines.indices, id: \.self) { index in Text(preview.lines[index]) }
        Note(preview.problem ?? model.form.zone.identifier, tone: preview.problem == nil ? .neutral : .warning)
    }
}

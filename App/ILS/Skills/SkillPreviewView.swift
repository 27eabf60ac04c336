import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct SkillPreviewView: View {
    @State private var model: SkillPreviewModel

    init(repository: String, path: String, workspace: Workspace) {
        _model = State(initialValue: SkillPreviewModel(repository: repository, path: path, in: workspace))
    }

    var body: some View {
        List {
            if let preview = model.preview.value {
                SkillHeader(skill: preview.skill)
                installation(of: preview).listRowBackground(Theme.card)
                SkillText(skill: preview.skill)
                Section("Files") {
                    ForEach(preview.files, id: \.self) { file in Text(file).font(Theme.code) }
                }
                .listRowBackground(Theme.card)
            }
        }
        .overlay { LoadStateView(state: model.preview.state) { await model.load() } }
        .navigationTitle(model.repository)
        .navigationBarTitleDisplayMode(.inline)
        .refreshable { await model.preview.refresh() }
        .task(id: model.query) { await model.load() }
    }

    private func installation(of preview: SkillPreview) -> some View {
        Section {
            if preview.skillPaths.count > 1 {
                Picker("Skill", selection: $model.skillPath) {
                    ForEach(preview.skillPaths, id: \.self) { path in Text(path).tag(path) }
                }
            }
            if model.canChooseProject { Toggle(isOn: $model.isForProject) { Text("Only in the chosen project") } }
            Button(preview.actionLabel) { Task { await model.install() } }
                .buttonStyle(WideButtonStyle(isProminent: true))
                .disabled(model.progress != nil)
            WorkStatus(progress: model.progress, failure: model.failure)
        } footer: {
            Text(Phrase.skillCaution)
        }
    }
}

import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct SkillView: View {
    private let workspace: Workspace
    @Bindable private var setup: SetupActions
    @State private var model: SkillModel

    init(id: String, workspace: Workspace) {
        self.workspace = workspace
        _setup = Bindable(wrappedValue: workspace.setup)
        _model = State(initialValue: SkillModel(id: id, in: workspace))
    }

    var body: some View {
        List {
            if let skill = model.skill.value {
                SkillHeader(skill: skill)
                actions(for: skill).listRowBackground(Theme.card)
                SkillText(skill: skill)
                Section { FactRows(facts: skill.origin) }.listRowBackground(Theme.card)
            }
        }
        .overlay { LoadStateView(state: model.skill.state) { await model.skill.refresh() } }
        .navigationTitle(model.skill.value?.name ?? "Skill")
        .navigationBarTitleDisplayMode(.inline)
        .refreshable { await model.skill.refresh() }
        .task { await model.run() }
    }

    private func actions(for skill: Skill) -> some View {
        Section {
            Button("Copy SKILL.md") {
                Phone.copy(skill.rawContent ?? "")
                workspace.toasts.show("Copied")
            }
            if skill.isEditable {
                Toggle(isOn: $setup[isActive: skill]) { Text("Active") }
                Button(Phrase.editSkill) { setup.edit(skill) }
                Button("Uninstall", role: .destructive) { setup.askToDelete(skill) }
                WorkStatus(of: skill.id, in: setup)
            } else {
                Badge(skill.state)
                Note("This skill changes only with its plugin.", tone: .neutral)
                Button(Phrase.managePlugin) { workspace.navigation.go(to: .plugins) }
            }
        }
    }
}

struct SkillHeader: View {
    let skill: Skill

    var body: some View {
        Section {
            VStack(alignment: .leading, spacing: Theme.Space.small) {
                Label(skill.title ?? skill.name, systemImage: "sparkles")
                    .font(.title2.weight(.bold))
                    .accessibilityAddTraits(.isHeader)
                if !skill.headerDetail.isEmpty { Note(skill.headerDetail, tone: .neutral) }
                if let description = skill.description { Text(description) }
                Note(skill.note)
            }
        }
        .listRowBackground(Theme.card)
    }
}

/// SKILL.md, rendered or as it is written.
struct SkillText: View {
    let skill: Skill
    @State private var isRaw = false

    var body: some View {
        Section("SKILL.md") {
            Picker("Show", selection: $isRaw) {
                Text("Rendered").tag(false)
                Text("Raw").tag(true)
            }
            .pickerStyle(.segmented)
            if isRaw {
                // Without this style, a tap anywhere in the row would press its Copy button.
                CodeBlock(code: skill.rawContent ?? "", language: "markdown").buttonStyle(.plain)
            } else {
                SafeMarkdown(markdown: skill.content ?? "").buttonStyle(.plain)
            }
        }
        .listRowBackground(Theme.card)
    }
}

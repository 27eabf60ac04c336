import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// Where a new session starts.
struct FolderSections: View {
    let folder: FolderPickerModel
    @Binding var usesWorktree: Bool

    var body: some View {
        Section("Folder") {
            NavigationLink {
                FolderPickerView(model: folder)
            } label: {
                Text(folder.path).font(Theme.code).lineLimit(2).truncationMode(.head)
            }
        }
        Section {
            Toggle(isOn: $usesWorktree) { Text(Phrase.worktree) }
        } footer: {
            Text(Phrase.worktreeHint)
        }
    }
}

/// The branch of a new session's worktree.
struct WorktreeBranchSection: View {
    @Binding var form: SessionForm

    var body: some View {
        Section {
            field(ShipPhrase.worktreeBranch, hint: ShipPhrase.worktreeBranchHint, $form.branch)
            field(ShipPhrase.worktreeBase, hint: ShipPhrase.worktreeBaseHint, $form.base)
        }
    }

    private func field(_ label: String, hint: String, _ text: Binding<String>) -> some View {
        LabeledContent(label) {
            TextField(hint, text: text).multilineTextAlignment(.trailing).textInputAutocapitalization(.never)
                .autocorrectionDisabled()
        }
    }
}

/// How Claude Code runs in a session.
struct SessionOptionSections: View {
    @Binding var form: SessionForm
    let models: [ClaudeModel]
    let modeChoices: [Choice]

    var body: some View {
        Section {
            picker("Model", $form.model, form.modelChoices(from: models))
            picker("Effort", $form.effort, form.effortChoices(from: models))
            if form.offersFastMode(among: models) { Toggle(isOn: $form.fastMode) { Text(Phrase.fastMode) } }
            picker("Permissions", $form.modeChoice, modeChoices)
        }
        Section(Phrase.moreOptions) {
            Toggle(isOn: $form.continuesAfterLimit) { Text(Phrase.continuesAfterLimit) }
            picker("Fallback model", $form.fallbackModel, form.fallbackChoices(from: models))
            LabeledContent(Phrase.budget) {
                TextField(Phrase.noLimit, text: $form.budget).keyboardType(.decimalPad).multilineTextAlignment(
                    .trailing)
            }
            LabeledContent(Phrase.stepLimit) {
                TextField(Phrase.noLimit, text: $form.maxTurns).keyboardType(.numberPad).multilineTextAlignment(
                    .trailing)
            }
        }
        Section {
            TextField(Phrase.systemPromptTitle, text: $form.systemPrompt, axis: .vertical).lineLimit(3...10)
        } footer: {
            Text(Phrase.systemPrompt)
        }
    }

    private func picker(_ title: String, _ selection: Binding<String>, _ choices: [Choice]) -> some View {
        ChoicePicker(title: title, selection: selection, choices: choices)
    }
}

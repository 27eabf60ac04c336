import ILSPresentation
import ILSScreens
import SwiftUI

struct RetentionSection: View {
    @Bindable var model: RetentionModel

    var body: some View {
        Section {
            if model.state == .loaded {
                Toggle(isOn: $model.keepsAll) {
                    Text(Phrase.keepAll)
                    Text(Phrase.keepAllHint)
                }
                .disabled(model.isSaving)
                .onChange(of: model.keepsAll) { Task { await model.save() } }
            } else {
                LoadStateView(state: model.state) { await model.refresh() }
            }
        } footer: {
            Text(Phrase.keeping)
        }
    }
}

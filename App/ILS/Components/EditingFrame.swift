import ILSPresentation
import SwiftUI

/// A sheet with Cancel and Save. While it has unsaved changes it cannot be swiped away, and Cancel asks first.
struct EditingFrame<Content: View>: View {
    let title: String
    let hasUnsavedChanges: Bool
    let canSave: Bool
    @Binding var isAsking: Bool
    let cancel: @MainActor () -> Void
    let save: @MainActor () async -> Void
    let discard: @MainActor () -> Void
    @ViewBuilder let content: Content

    var body: some View {
        NavigationStack {
            Form { content }
                .scrollDismissesKeyboard(.interactively)
                .navigationTitle(title)
                .navigationBarTitleDisplayMode(.inline)
                .toolbar {
                    ToolbarItem(placement: .cancellationAction) {
                        Button("Cancel") { cancel() }
                    }
                    ToolbarItem(placement: .confirmationAction) {
                        Button("Save") { Task { await save() } }.disabled(!canSave)
                    }
                }
        }
        .interactiveDismissDisabled(hasUnsavedChanges)
        .asking(Phrase.unsavedChanges, isPresented: $isAsking) {
            Button("Discard changes", role: .destructive) { discard() }
        }
    }
}

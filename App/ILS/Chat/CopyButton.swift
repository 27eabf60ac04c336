import ILSPresentation
import SwiftUI

/// A copy button that briefly shows a confirmation.
struct CopyButton: View {
    let text: @MainActor () -> String
    @State private var hasCopied = false

    var body: some View {
        Button {
            Phone.copy(text())
            Phone.announce(ChatWording.copied)
            hasCopied = true
        } label: {
            Label(hasCopied ? ChatWording.copied : "Copy", systemImage: hasCopied ? "checkmark" : "doc.on.doc")
                .frame(minHeight: Theme.tapSize)
        }
        .task(id: hasCopied) {
            if hasCopied, (try? await Task.sleep(for: .seconds(2))) != nil { hasCopied = false }
        }
    }
}

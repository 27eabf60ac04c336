import ILSPresentation
import SwiftUI

/// Shows the command that resumes a session in the user's terminal.
struct ContinueInTerminalView: View {
    let command: String
    @State private var hasCopied = false

    var body: some View {
        SheetFrame(title: Phrase.releasedTitle) {
            ScrollView {
                VStack(alignment: .leading, spacing: Theme.Space.medium) {
                    Text(Phrase.released)
                    Text(command)
                        .font(Theme.code)
                        .textSelection(.enabled)
                        .frame(maxWidth: .infinity, alignment: .leading)
                        .padding(12)
                        .card()
                    Button(hasCopied ? "Copied" : "Copy", systemImage: "doc.on.doc") { copy() }
                        .buttonStyle(WideButtonStyle(isProminent: true))
                }
                .padding(Theme.Space.medium)
            }
        }
    }

    private func copy() {
        Phone.copy(command)
        hasCopied = true
    }
}

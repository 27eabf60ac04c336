import ILSPresentation
import SwiftUI

/// Shows a screen's secrets, or masks them again.
struct SecretsButton: View {
    let showsSecrets: Bool
    let toggle: @MainActor () async -> Void

    var body: some View {
        Button(showsSecrets ? Phrase.hideSecrets : Phrase.showSecrets, systemImage: showsSecrets ? "eye.slash" : "eye")
        {
            Task { await toggle() }
        }
    }
}

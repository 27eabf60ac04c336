import ILSScreens
import SwiftUI

/// The confirmation before something is removed from the set-up.
struct SetupQuestion: ViewModifier {
    @Bindable var setup: SetupActions

    func body(content: Content) -> some View {
        content.confirmationDialog(
            setup.question?.text ?? "", isPresented: $setup.isConfirming, titleVisibility: .visible
        ) {
            Button(setup.question?.button ?? "", role: .destructive) { Task { await setup.confirm() } }
        }
    }
}

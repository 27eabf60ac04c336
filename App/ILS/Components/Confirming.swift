import ILSScreens
import SwiftUI

struct Confirming: ViewModifier {
    @Bindable var confirmation: Confirmation
    /// A view that is under a sheet cannot show an alert.
    var isOnTop = true

    func body(content: Content) -> some View {
        content.asking(confirmation.text, isPresented: isOnTop ? $confirmation.isAsking : .constant(false)) {
            Button(confirmation.button, role: .destructive) { Task { await confirmation.confirm() } }
        }
    }
}

extension View {
    /// An alert with Cancel. A confirmation dialog would point at the whole screen, on an iPad and from iOS 26 on.
    func asking(_ question: String, isPresented: Binding<Bool>, @ViewBuilder choices: () -> some View) -> some View {
        alert(question, isPresented: isPresented) {
            choices()
            Button("Cancel", role: .cancel) {}
        }
    }
}

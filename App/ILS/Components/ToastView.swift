import ILSPresentation
import ILSScreens
import SwiftUI

/// A sheet covers the one below it, so each has its own.
struct ToastView: View {
    let toasts: Toasts
    @Environment(\.accessibilityReduceMotion) private var reducesMotion

    var body: some View {
        VStack {
            if let toast = toasts.current { bubble(for: toast).transition(.opacity) }
        }
        .animation(reducesMotion ? nil : .easeOut(duration: 0.2), value: toasts.current?.id)
    }

    private func bubble(for toast: Toasts.Toast) -> some View {
        HStack(spacing: Theme.Space.medium) {
            Sentence(toast.text).font(.subheadline)
            if toast.canUndo {
                Button("Undo") { Task { await toasts.undo() } }
            }
        }
        .padding(Theme.Space.medium)
        .card(border: Theme.color(of: toast.tone))
        .onTapGesture { toasts.dismiss() }
        .padding(.horizontal, Theme.Space.medium)
        .padding(.top, Theme.tapSize)
    }
}

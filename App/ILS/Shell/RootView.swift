import ILSScreens
import SwiftUI

/// Onboarding or the active server, and what is shown over either.
struct RootView: View {
    @Bindable var app: AppModel
    @Environment(\.scenePhase) private var scenePhase

    var body: some View {
        ZStack {
            Theme.canvas.ignoresSafeArea()
            stage
        }
        .overlay(alignment: .top) { ToastView(toasts: app.toasts) }
        .sheet(item: $app.extraPairing) { pairing in
            PairingView(model: pairing) { app.extraPairing = nil }
        }
        .tint(Theme.accent)
        .preferredColorScheme(.dark)
        .task { await app.launch() }
        .onOpenURL { url in app.open(url) }
        .onChange(of: scenePhase) { app.setActive(scenePhase != .background) }
    }

    @ViewBuilder private var stage: some View {
        switch app.stage {
        case .launching:
            EmptyView()
        case .onboarding(let pairing):
            PairingView(model: pairing, cancel: nil)
        case .connected(let workspace):
            // Another server gets new views, with none of the old one's state.
            WorkspaceView(workspace: workspace).id(workspace.id)
        }
    }
}

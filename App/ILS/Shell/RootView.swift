import ILSPresentation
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
                .overlay(alignment: .top) { ToastView(toasts: app.toasts) }
        }
        .modifier(TerminalCover(ssh: app.ssh))
        .tint(Theme.accent)
        .task {
            Phone.watchNetwork { [app] in app.noteChangeOfNetwork() }
            Phone.keepPunctuationAsTyped()
            await app.launch()
        }
        .task(id: app.workspaces.map(\.id)) { await app.followOthers() }
        .onChange(of: app.toasts.current?.id) { if let toast = app.toasts.current { Phone.announce(toast.text) } }
        .sensoryFeedback(.error, trigger: app.toasts.current?.id) { _, _ in app.toasts.current?.tone == .error }
        .onOpenURL { url in app.open(url) }
        .onChange(of: scenePhase, initial: true) {
            app.setActive(scenePhase != .background)
            // At once, since iOS takes the app switcher's picture as the app leaves.
            updateTopWindow()
            if scenePhase == .active { Task { await app.lock.offerToUnlock() } }
        }
        .onChange(of: isCovered) { updateTopWindow() }
    }

    private var isCovered: Bool { app.lock.isLocked || app.ssh.questions.current != nil }

    private func updateTopWindow() {
        if isCovered { TopWindow.show(TopView(lock: app.lock, questions: app.ssh.questions)) } else { TopWindow.hide() }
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

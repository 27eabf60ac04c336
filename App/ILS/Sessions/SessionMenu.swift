import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// The same actions in a row's context menu and in a chat's menu.
struct SessionMenuItems: View {
    let session: Session
    let workspace: Workspace

    var body: some View {
        ForEach(workspace.actions.offered(for: session)) { action in
            SessionActionButton(action: action, session: session, actions: workspace.actions)
        }
    }
}

/// Shown only if this phone has an SSH login to the server's machine.
struct TerminalButton: View {
    let folder: String
    let workspace: Workspace

    var body: some View {
        if workspace.canOpenTerminal {
            Button(Phrase.openInTerminal, systemImage: "terminal") { workspace.openTerminal(in: folder) }
        }
    }
}

struct SessionActionButton: View {
    let action: SessionAction
    let session: Session
    let actions: SessionActions

    var body: some View {
        Button(action.label, systemImage: action.symbol, role: action.isDestructive ? .destructive : nil) {
            Task { await actions.perform(action, on: session) }
        }
    }
}

/// The alert in which one of those actions is confirmed.
struct SessionQuestion: ViewModifier {
    @Bindable var actions: SessionActions

    func body(content: Content) -> some View {
        content.alert(
            actions.question?.wording.title ?? "", isPresented: $actions.isAsking, presenting: actions.question
        ) { question in
            if question.asksForName { TextField("Name", text: $actions.name) }
            Button(question.wording.button, role: question.asksForName ? nil : .destructive) {
                Task { await actions.confirm() }
            }
            Button("Cancel", role: .cancel) {}
        } message: { question in
            Text(question.wording.message)
        }
    }
}

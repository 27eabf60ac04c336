import ILSScreens
import ILSShared
import SwiftUI

/// The same actions in a row's context menu and in a chat's menu.
struct SessionMenuItems: View {
    let session: Session
    let workspace: Workspace

    var body: some View {
        Button("Info and settings", systemImage: "info.circle") {
            workspace.navigation.present(.sessionInfo(sessionID: session.id))
        }
        Button("Rename", systemImage: "pencil") { workspace.actions.rename(session) }
        Button("Fork", systemImage: "arrow.triangle.branch") { workspace.actions.fork(session) }
        Button("Delete", systemImage: "trash", role: .destructive) {
            Task { await workspace.actions.delete(session) }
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

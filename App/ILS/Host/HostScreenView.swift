import ILSScreens
import SwiftUI

struct HostScreenView: View {
    private let screen: HostScreen
    private let workspace: Workspace

    init(_ screen: HostScreen, workspace: Workspace) {
        self.screen = screen
        self.workspace = workspace
    }

    var body: some View {
        switch screen {
        case .monitor: HostView(workspace: workspace)
        case .folder(let path): FilesView(path: path, workspace: workspace).id(path)
        case .file(let path): FileView(path: path, workspace: workspace).id(path)
        case .remoteAccess: RemoteAccessView(workspace: workspace)
        case .ready: RemoteSetupView(workspace: workspace)
        }
    }
}

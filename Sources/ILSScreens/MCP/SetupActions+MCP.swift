import ILSKit
import ILSPresentation
import ILSShared

extension SetupActions {
    /// The server as displayed, including a toggle that is not confirmed yet.
    public func shown(_ server: MCPServer) -> MCPServer {
        var shown = server
        shown.isEnabled = isOn(server.id, onServer: server.isEnabled)
        return shown
    }

    /// For the project that the server was listed for or, without one, everywhere.
    public func toggle(_ server: MCPServer) {
        let isOn = !shown(server).isEnabled
        flip(server.id, to: isOn) { try await $0.setMCPServer(server, enabled: isOn) }
    }

    public func check(_ server: MCPServer) async {
        await work(on: server.id) {
            _ = try await perform { try await $0.checkMCPServer(server) }
            await workspace?.refreshShownScreens()
        }
    }

    /// The question shows all that the server would run, secrets included.
    public func askToApprove(_ server: MCPServer) async {
        let whole = await workspace?.attempt {
            try await $0.mcpServer(server.name, scope: server.scope, projectId: server.projectId, reveal: true)
        }
        guard let whole else { return }
        workspace?.confirmation.ask(whole.approvalQuestion, button: "Approve") { [self] in
            await change(server.id) { try await $0.approveMCPServer(server) }
        }
    }

    public func logIn(to server: MCPServer) { workspace?.navigation.present(.mcpLogin(server)) }

    public func edit(_ server: MCPServer) { if server.isEditable { workspace?.navigation.present(.mcpServer(server)) } }

    public func askToDelete(_ server: MCPServer) {
        workspace?.confirmation.ask(server.deletionQuestion, button: "Delete") { [self] in
            await remove(server.id) { try await $0.deleteMCPServer(server) }
        }
    }
}

extension Workspace {
    /// The form for a server, or for a new one. If a link has closed it with something typed, that is still there.
    public func mcpForm(for server: MCPServer?, scope: ConfigScope = .user) -> MCPFormModel {
        let key = server?.id ?? ""
        // A view calls this on every rebuild, and must get the same form instance for the same server.
        if let kept = setup.serverForms[key], kept.hasUnsavedChanges || kept.isAbout(server, in: scope) { return kept }
        let form = MCPFormModel(server: server, scope: scope, in: self)
        setup.serverForms[key] = form
        return form
    }
}

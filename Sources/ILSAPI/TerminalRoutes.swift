import HTTPServer
import ILSGate
import ILSShared
import ILSTerminal

/// Adds the routes for terminals, SSH logins and known hosts.
struct TerminalRoutes: Sendable {
    let terminals: TerminalServices

    func add(to router: inout Router<Handler>) {
        let panes = terminals.panes
        router.add(Routes.terminals) { call, _ in Page(of: try await terminals.all(), in: try call.window()) }
        router.add(Routes.createTerminal) { call, request in
            try await terminals.start(request, for: call.pairedDevice())
        }
        router.add(Routes.deleteTerminal) { call, _ in
            try await terminals.close(call.id)
            return Deletion()
        }
        router.add(Routes.terminalInput) { call, keys in
            try await panes.using(call.id) { pane in
                try await pane.checkRunning()
                try await pane.type(keys.text)
            }
            return KeystrokeReceipt(bytes: keys.text.utf8.count)
        }
        router.add(Routes.terminalScreen) { call, _ in
            let scrollback = try call.number("scrollback", in: 0...TerminalServices.scrollbackLimit) ?? 0
            return try await panes.using(call.id) { try await $0.screen(scrollback: scrollback) }
        }
        router.add(responding: Routes.terminalSocket) { call, _ in
            let socket = TerminalSocket(panes: panes, id: call.id, isPaced: try call.flag("paced"))
            let response = try HTTPResponse.upgrading(call, serve: socket.serve)
            // So that a wrong id is refused before the handshake.
            try await panes.using(call.id) { _ in }
            return response
        }
        addLoginRoutes(to: &router)
    }

    private func addLoginRoutes(to router: inout Router<Handler>) {
        let logins = terminals.logins
        router.add(Routes.connectSSH) { call, request in try await logins.connect(request, for: call.pairedDevice()) }
        router.add(Routes.disconnectSSH) { call, request in
            Disconnection(try await logins.disconnect(request.sessionId, askedBy: call.pairedDevice()))
        }
        router.add(Routes.remoteLogins) { call, _ in Page(of: await logins.all, in: try call.window()) }
        router.add(Routes.knownHosts) { call, _ in Page(of: try await logins.hosts.all(), in: try call.window()) }
        router.add(Routes.forgetHost) { call, _ in
            try await logins.hosts.forget(call.id)
            return Deletion()
        }
    }
}

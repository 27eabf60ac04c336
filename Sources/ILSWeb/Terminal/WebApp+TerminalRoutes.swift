import HTTPServer
import ILSGate
import ILSShared

/// The addresses of the terminals and of the logins to other hosts.
extension WebApp {
    func addTerminalRoutes(to router: inout Router<Handler>) {
        let list = TerminalListPage(
            overviews: overviews, projectsService: services.history.projects, terminalsService: services.terminals)
        router.page("/terminals", list.show)
        router.add(
            "POST", "/terminals",
            TrustPages(overviews: overviews, sessions: services.chat.sessions, trust: services.history.trust).asking(
                before: list.submit))
        router.page(
            "/terminals/new",
            SessionTerminalPage(overviews: overviews, sessions: services.chat.sessions, terminals: services.terminals)
                .show)
        router.page("/terminals/connect", ConnectPage(overviews: overviews, terminals: services.terminals).show)
        router.page("/terminals/:id", TerminalPage(overviews: overviews, terminals: services.terminals).show)
        addActions(to: &router)
    }

    private func addActions(to router: inout Router<Handler>) {
        let terminals = services.terminals
        router.redirecting("/terminals/:id/close") { call in
            if try await terminals.all().contains(where: { $0.id == call.id }) { try await terminals.close(call.id) }
            let next = call.text("then") == "tab" ? try await terminals.all().last : nil
            return next?.page ?? "/terminals"
        }
        router.redirecting("/ssh/logins/:id/disconnect") { call in
            try await terminals.logins.disconnect(call.id, askedBy: call.pairedDevice())
            return "/terminals"
        }
        router.redirecting("/ssh/hosts/:id/forget") { call in
            try await terminals.logins.hosts.forget(call.id)
            return "/terminals"
        }
    }
}

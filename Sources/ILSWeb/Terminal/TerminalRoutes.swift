import HTTPServer
import ILSAPI
import ILSServices
import ILSShared

/// The addresses of the terminals and of the logins to other hosts.
struct TerminalRoutes {
    let services: Services

    func add(to router: inout Router<Handler>) {
        let list = TerminalListPage(services: services)
        router.page("/terminals", list.show)
        router.add("POST", "/terminals", TrustPages(services: services).asking(before: list.submit))
        router.page("/terminals/new", SessionTerminalPage(services: services).show)
        router.page("/terminals/connect", ConnectPage(services: services).show)
        router.page("/terminals/:id", TerminalPage(services: services).show)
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

import HTTPServer
import ILSGate
import ILSLinks
import ILSServices
import ILSShared

/// Adds the routes for linking other machines, and those that they call here.
struct MachineRoutes: Sendable {
    let links: LinkService
    let revocation: DeviceRevocation

    func add(to router: inout Router<Handler>) {
        router.add(Routes.machines) { call, _ in Page(of: links.all.map(\.machine), in: try call.window()) }
        router.add(Routes.linkMachine) { _, request in try await links.add(request.link) }
        router.add(Routes.unlinkMachine) { call, _ in
            try await links.remove(call.id)
            return Deletion()
        }
        router.add(Routes.linkOffer, isPublic: true) { _, _ in LinkOffer(machineId: links.ownID) }
        router.add(responding: Routes.linkEvents) { call, _ in
            // An alert's number is its time in milliseconds, or a little more.
            let linkedAt = Int(try link(calling: call).createdAt.timeIntervalSince1970 * 1000)
            return links.feed.stream(lastAlert: try call.number("lastAlert", in: 0...Int.max) ?? linkedAt)
        }
        router.add(Routes.endLink) { call, _ in
            try await revocation.revoke(link(calling: call).id, askedBy: call.device)
            return Deletion()
        }
    }

    private func link(calling call: Call) throws -> Device {
        guard let device = call.device, device.isLink == true else {
            throw APIError(.forbidden, "Only a linked machine may call this.")
        }
        return device
    }
}

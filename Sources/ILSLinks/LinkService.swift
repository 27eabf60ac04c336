import Database
import Foundation
import HostSystem
import ILSAlerts
import ILSChat
import ILSCore
import ILSHistory
import ILSPresentation
import ILSShared

/// The machines that this server has linked. Any task may call it.
package final class LinkService: Sendable {
    package let ownID: String
    package let feed: LinkFeed
    let core: CoreServices
    private let alerts: AlertService
    private let running = Locked<[(link: Link, task: Task<Void, Never>)]>([])
    private let changing = AsyncLock()

    private static let limit = 20

    package init(core: CoreServices, history: HistoryServices, chat: ChatServices, alerts: AlertService) async throws {
        (self.core, self.alerts, ownID) = (core, alerts, try await core.preferences.machineID())
        feed = LinkFeed(
            core: core, sessions: chat.sessions, chat: chat.service, projects: history.projects, alerts: alerts.relay)
        for record: LinkRecord in try await core.database.query(
            "SELECT link_json FROM machines ORDER BY rowid", map: { try $0.json(0) })
        {
            replace(record.id, with: record)
        }
    }

    package var ownName: String { core.settings.name }
    package var all: [Link] { running.withLock { $0.map(\.link) } }

    package func link(_ id: String) throws -> Link {
        guard let link = all.first(where: { $0.id == id.lowercased() }) else {
            throw APIError(.notFound, "No machine with this id is linked.")
        }
        return link
    }

    /// Checks all that it can before it spends the code. A link that has failed is replaced.
    package func add(_ pairingLink: String) async throws -> Machine {
        guard let typed = ServerAddress(pairingLink), let code = typed.code else {
            throw APIError(.validation, "This is not a pairing link. " + MachinePhrase.linkHint)
        }
        let address = ReachableAddress(url: typed.url.absoluteString, kind: .requested, pin: typed.pin)
        guard address.isUsable else {
            throw APIError(
                .validation,
                "A link must be encrypted, and this one is plain HTTP or has a damaged pin. Run `ils setup` on that machine."
            )
        }
        // In a task of its own, so that a client that leaves does not lose the token.
        let link = try await Task {
            try await changing.withLock {
                do { return try await pair(at: address, code: code) } catch let failure as PeerFailure {
                    throw APIError(.upstream, "\(address.url): \(failure.sentence)")
                }
            }
        }.value
        await untilFirstReturns({ await link.wait { $0 != .connecting } }, { try? await Task.sleep(for: .seconds(3)) })
        return link.machine
    }

    /// The token is also revoked there, if the machine answers.
    package func remove(_ id: String) async throws {
        try await changing.withLock {
            let link = try link(id)
            var request = PeerRequest(Routes.endLink.route)
            request.seconds = 3
            _ = try? await link.send(request)
            try await core.database.execute("DELETE FROM machines WHERE id = ?", [link.id])
            replace(link.id, with: nil)
        }
    }

    package func close() async {
        let tasks = running.withLock { $0.map(\.task) }
        for task in tasks { task.cancel() }
        for task in tasks { await task.value }
    }

    /// It is printed in terminals too.
    static func shown(name: String) -> String {
        let line = Wording.oneLine(
            String(name.unicodeScalars.prefix(200).filter { $0.properties.generalCategory != .control }), limit: 40)
        return line.isEmpty ? "Unnamed" : line
    }

    private func pair(at address: ReachableAddress, code: String) async throws -> Link {
        let id = try await machineID(at: address)
        guard id != ownID else {
            throw APIError(.validation, "This is this machine’s own link. " + MachinePhrase.linkHint)
        }
        let known = try? link(id)
        // A copy of a machine has its id, and must not get the messages that wait for the original.
        if let known, known.machine.status != .failed {
            throw APIError(.conflict, "\(known.name) is linked already. To use this link instead, unlink it first.")
        }
        guard known != nil || all.count < Self.limit else {
            throw APIError(.conflict, "The limit of \(Self.limit) linked machines is reached.")
        }
        var (body, request) = (
            PairingRequest(code: code, deviceName: "\(ownName) (linked machine)"), PeerRequest(Routes.pair.route)
        )
        body.isLink = true
        request.body = Array(try WireFormat.encoder.encode(body))
        let token: String
        do {
            token =
                (try await PeerJSON.decode(request.send(to: address, token: nil, core: core)) as Envelope<Pairing>).data
                .token
        } catch let refusal as APIError {
            throw APIError(.validation, "The other machine refused. \(refusal.reason)")
        }
        guard token.wholeMatch(of: /[A-Za-z0-9_]{1,200}/) != nil else { throw PeerFailure.malformed("has no token") }
        let record = LinkRecord(
            id: id, name: URL(string: address.url)?.host ?? "", token: token, addresses: [address],
            lastSeenAt: core.clock.now)
        try await core.database.execute("REPLACE INTO machines VALUES (?, ?)", [id, JSONColumn(record)])
        replace(id, with: record)
        return try link(id)
    }

    /// An ILS from before links would give a token that opens everything, so it must not get the code.
    private func machineID(at address: ReachableAddress) async throws -> String {
        let offer: LinkOffer
        do {
            offer =
                (try await PeerJSON.decode(
                    PeerRequest(Routes.linkOffer.route).send(to: address, token: nil, core: core)) as Envelope).data
        } catch let refusal as APIError {
            let isOld = [.unauthorized, .notFound].contains(refusal.code)
            throw APIError(
                .conflict,
                isOld
                    ? "The ILS on that machine is too old to be linked. Update it."
                    : "The other machine refused. \(refusal.reason)")
        }
        guard offer.versions.contains(LinkOffer.version) else {
            throw APIError(.conflict, "The ILS on that machine is too new to be linked with this one. Update this one.")
        }
        try Identifier.checkPeers(offer.machineId)
        return offer.machineId.lowercased()
    }

    private func replace(_ id: String, with record: LinkRecord?) {
        let hasLinks = running.withLock { running in
            running.first { $0.link.id == id }?.task.cancel()
            running.removeAll { $0.link.id == id }
            if let record {
                let link = Link(record, core: core, alerts: alerts) { [self] name in
                    name == ownName || all.prefix { $0.id != id }.contains { $0.name == name }
                }
                running.append((link, Task { await link.run() }))
            }
            return !running.isEmpty
        }
        alerts.ownName.withLock { $0 = hasLinks ? ownName : nil }
        core.changes.post()
    }
}

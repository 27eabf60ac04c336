import Database
import Foundation
import HostSystem
import ILSAlerts
import ILSCore
import ILSPresentation
import ILSShared

/// One linked machine: the way to it, and a mirror of its lists that one stream keeps fresh. Any task may call it.
package final class Link: Sendable {
    struct State {
        var record: LinkRecord
        var mirror = LinkSnapshot()
        var status = Machine.Status.connecting
        var problem: String?
        /// The address that has proved itself, while the stream from it is open.
        var route: ReachableAddress?
        var following: Task<Void, any Error>?
        var isInDoubt = false
        /// Replies that hold until the mirror changes, by their requests.
        var replies: [String: (value: any Sendable, at: Date)] = [:]
        var alertTimes: [Date] = []
        var savedAt = Date.distantPast
    }

    package let id: String
    let core: CoreServices
    let state: Locked<State>
    private let alerts: AlertService
    /// Whether this machine, or one that was linked earlier, has that name.
    private let isTaken: @Sendable (String) -> Bool

    private static let alertsPerMinute = 30

    init(_ record: LinkRecord, core: CoreServices, alerts: AlertService, isTaken: @escaping @Sendable (String) -> Bool)
    {
        self.isTaken = isTaken
        (id, self.core, self.alerts, state) = (record.id, core, alerts, Locked(State(record: record)))
    }

    package var name: String { state.withLock { $0.record.name } }
    package var isOnline: Bool { state.withLock { $0.status == .online } }
    /// What it last said, however long ago.
    package var mirror: LinkSnapshot { state.withLock { $0.mirror } }

    package var machine: Machine {
        state.withLock { state in
            var machine = Machine(
                id: id, name: state.record.name, status: state.status,
                address: (state.route ?? state.record.addresses[0]).url)
            (machine.lastSeenAt, machine.problem) = (state.record.lastSeenAt, state.problem)
            return machine
        }
    }

    /// Returns when its task is cancelled.
    func run() async {
        // An alert that is still being retried ends with its approval.
        defer { state.withLock { $0.mirror.waiting = [] } }
        var failures = 0
        while !Task.isCancelled {
            let (following, began) = (Task { try await follow() }, core.clock.now)
            state.withLock { $0.following = following }
            let outcome = await withTaskCancellationHandler {
                await following.result
            } onCancel: {
                following.cancel()
            }
            if case .failure(let error) = outcome { note(error) } else { note(PeerFailure.silent) }
            failures = core.clock.now > began + 30 ? 0 : failures + 1
            try? await core.clock.sleep(
                for: .seconds(min(machine.status == .failed ? 60 : 10, 0.25 * pow(2, Double(min(failures, 8))))))
        }
    }

    /// After a request that got no reply, which may only have been slow. If the machine fails a quick test too, the
    /// next requests fail at once, until the stream is open again.
    func doubt() {
        let (route, following) = state.withLock { state in
            defer { state.isInDoubt = state.route != nil }
            return (state.isInDoubt ? nil : state.route, state.following)
        }
        guard let route else { return }
        Task {
            guard (try? await route.prove(core: core, within: 2)) != nil else { return following?.cancel() ?? () }
            state.withLock { $0.isInDoubt = false }
        }
    }

    /// It also returns if the task is cancelled.
    package func wait(until holds: (Machine.Status) -> Bool) async {
        var changes = core.changes.listen().makeAsyncIterator()
        while !holds(machine.status), await changes.next() != nil {}
    }

    private func follow() async throws {
        let record = state.withLock { $0.record }
        let route = try await firstToProve(of: record.addresses)
        let request = PeerRequest(Routes.linkEvents.route, query: ["lastAlert": record.lastAlert])
        try await request.stream(from: route, token: record.token, core: core) { [self] frame in
            if let frame, frame.id == nil { try take(PeerJSON.decode(frame.data), from: route) }
            // A newer server may have a kind of alert that this one does not know.
            if let frame, frame.id != nil, let relayed: RelayedAlert = try? PeerJSON.decode(frame.data) {
                pass(relayed)
            }
            let isDue = state.withLock { state in
                state.record.lastSeenAt = core.clock.now
                return state.savedAt + 600 < core.clock.now
            }
            if isDue { save() }
        }
    }

    private func firstToProve(of addresses: [ReachableAddress]) async throws -> ReachableAddress {
        try await withThrowingTaskGroup { [core] group in
            for address in addresses {
                group.addTask {
                    try await address.prove(core: core)
                    return address
                }
            }
            defer { group.cancelAll() }
            var gravest: any Error = PeerFailure.silent
            while let outcome = await group.nextResult() {
                do { return try outcome.get() } catch {
                    if case PeerFailure.keyChanged = gravest {} else { gravest = error }
                }
            }
            throw gravest
        }
    }

    private func take(_ snapshot: LinkSnapshot, from route: ReachableAddress) throws {
        try snapshot.check()
        try Task.checkCancellation()
        let own = LinkService.shown(name: snapshot.name)
        let name = isTaken(own) ? "\(own) \(id.prefix(4))" : own
        let wasOnline = state.withLock { state in
            defer { (state.status, state.problem, state.route) = (.online, nil, route) }
            (state.mirror, state.replies, state.record.name) = (snapshot, [:], name)
            return state.status == .online
        }
        core.changes.post()
        guard !wasOnline else { return }
        Task {
            let listed = try await call(Routes.addresses, query: ["url": state.withLock { $0.record.addresses[0].url }])
                .items
            // Through some proxies, the first address can never answer its challenge.
            var record = state.withLock { $0.record }
            let wasProved = !record.addresses[0].answer.isEmpty
            record.learn(listed)
            if !wasProved, (try? await record.addresses[0].prove(core: core)) == nil { record.addresses[0].answer = "" }
            state.withLock { [record] in $0.record.addresses = record.addresses }
            save()
        }
    }

    private func pass(_ relayed: RelayedAlert) {
        let isAllowed = state.withLock { state in
            state.record.lastAlert = relayed.number
            state.alertTimes.removeAll { $0 + 60 < core.clock.now }
            guard state.alertTimes.count < Self.alertsPerMinute else { return false }
            state.alertTimes.append(core.clock.now)
            return true
        }
        guard isAllowed else { return }
        save()
        let grace = core.clock.now + 5
        Task {
            try await alerts.send(relayed, from: id, named: name) { [self] in
                // The alert can come a moment ahead of the snapshot that has its approval.
                !relayed.alert.isUrgent || core.clock.now < grace
                    || mirror.waiting.contains { $0.requestId == relayed.alert.requestID }
            }
        }
    }

    private func note(_ error: any Error) {
        let problem: String? =
            switch error as? PeerFailure {
            case .unreachable, .silent: nil
            case .some(let failure): failure.sentence
            case nil: (error as? APIError).flatMap { $0.code == .unavailable ? nil : $0.reason }
            }
        let hasChanged = state.withLock { state in
            defer { (state.status, state.problem, state.route) = (problem == nil ? .asleep : .failed, problem, nil) }
            state.isInDoubt = false
            if problem != nil { state.mirror = LinkSnapshot() }
            return state.problem != problem || ![.asleep, .failed].contains(state.status)
        }
        guard hasChanged else { return }
        save()
        core.changes.post()
    }

    /// It changes nothing once the machine has been unlinked, or linked anew.
    private func save() {
        state.withLock { state in
            state.savedAt = core.clock.now
            core.database.enqueue(
                "UPDATE machines SET link_json = ? WHERE id = ? AND json_extract(link_json, '$.token') = ?",
                [JSONColumn(state.record), id, state.record.token])
        }
    }
}

extension PeerFailure {
    var sentence: String {
        switch self {
        case .unreachable(let cause): "It cannot be reached. \(cause)"
        case .silent: "It did not answer in time."
        case .keyChanged:
            "Its key is not the one in its pairing link, so nothing was sent. If ILS was set up anew there, link it again."
        case .revoked: "It has revoked this link. Link it again, or unlink it."
        case .malformed(let fault): "Its reply \(fault)."
        }
    }
}

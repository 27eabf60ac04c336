import Foundation
import HostSystem
import ILSChat
import ILSCore
import ILSPresentation
import ILSShared

/// Requests to a linked machine. None is ever repeated, and each failure is an `APIError` that names the machine.
extension Link {
    package func call<Input: Encodable, Output: Decodable>(
        _ endpoint: Endpoint<Input, Output>, id: String = "", name: String = "", query: QueryFields = [:],
        body: Input? = nil
    ) async throws -> Output {
        var request = PeerRequest(endpoint.route, id: id, name: name, query: query)
        request.body = try body.map { Array(try WireFormat.encoder.encode($0)) } ?? Array("{}".utf8)
        return try await decoded(request)
    }

    /// The bytes are whatever the machine chose to send.
    package func send(_ request: PeerRequest) async throws -> [UInt8] {
        defer { if request.method != "GET" { state.withLock { $0.replies = [:] } } }
        return try await explaining(request) { [core] in try await request.send(to: $0, token: $1, core: core) }
    }

    /// Like `send`, for a reply that must be JSON.
    package func json(_ request: PeerRequest) async throws -> [UInt8] {
        let reply = try await send(request)
        _ = try checking { try PeerJSON.decode(reply) as Envelope<JSONValue> }
        return reply
    }

    /// Returns once the machine has accepted the request.
    package func events(_ request: PeerRequest) async throws -> PeerEvents {
        let (opening, opened) = AsyncThrowingStream<Void, any Error>.makeStream()
        let subscription = Subscription(startingWith: [])
        let events = PeerEvents(
            subscription,
            pump: Task {
                defer { subscription.finish() }
                do {
                    try await explaining(request) { [core] route, token in
                        try await request.stream(from: route, token: token, core: core) { frame in
                            opened.finish()
                            // A newer server may have a kind of event that this one does not know.
                            guard let frame, let event: ChatEvent = try? PeerJSON.decode(frame.data) else { return }
                            guard subscription.offer(NumberedEvent(id: frame.id.flatMap { Int($0) } ?? 0, event)) else {
                                throw CancellationError()
                            }
                        }
                    }
                    opened.finish(throwing: APIError(.upstream, "\(name) sent no events."))
                } catch {
                    opened.finish(throwing: error)
                }
            })
        for try await _ in opening {}
        return events
    }

    /// From the mirror if that has them. Nil if the machine does not answer at once.
    func sessions(_ filter: SessionFilter, count: Int) async -> Page<Session>? {
        var mirrored = LinkSnapshot.lists[filter].map { mirror[keyPath: $0] }
        if let page = mirrored, page.items.count >= count || !page.hasMore { return page }
        // If the machine does not answer, its list ends with the mirror.
        let length = mirrored?.items.count ?? 0
        mirrored?.total = length
        var all = Page<Session>(items: [], total: 0, hasMore: true)
        for number in 1...(count + 99) / 100 where all.hasMore {
            var request = PeerRequest(Routes.sessions.route, query: filter.fields + ["page": number, "limit": 100])
            request.seconds = 2
            guard let page: Page<Session> = try? await remembered(request),
                (try? page.items.map(\.id).forEach(Identifier.checkPeers)) != nil
            else { return mirrored }
            (all.items, all.total, all.hasMore) = (all.items + page.items, page.total, page.hasMore)
        }
        return all
    }

    /// While the machine sleeps, the mirror's copy.
    package func session(_ sessionID: String) async throws -> Session {
        let mirrored =
            isOnline
            ? nil
            : LinkSnapshot.lists.values.lazy.flatMap { [mirror] in mirror[keyPath: $0].items }.first {
                $0.id == sessionID
            }
        var session: Session =
            if let mirrored { mirrored } else { try await remembered(PeerRequest(Routes.session.route, id: sessionID)) }
        session.id = sessionID
        return session
    }

    package func search(_ text: String, filter: SearchFilter, page: Int, limit: Int) async throws -> Page<SearchHit> {
        var request = PeerRequest(
            Routes.search.route, query: filter.fields + ["q": text, "page": page, "limit": limit])
        request.seconds = 4
        var found: Page<SearchHit> = try await decoded(request)
        found.items = Array(found.items.prefix(limit))
        try checking { try found.items.map(\.sessionId).forEach(Identifier.checkPeers) }
        for index in found.items.indices { (found.items[index].machineId, found.items[index].machineName) = (id, name) }
        return found
    }

    /// Each redraw of a page asks again.
    private func remembered<Value: Decodable & Sendable>(_ request: PeerRequest) async throws -> Value {
        let now = core.clock.now
        if let known = state.withLock({ $0.replies[request.target] }), now < known.at + 10,
            let value = known.value as? Value
        {
            return value
        }
        let value: Value = try await decoded(request)
        state.withLock {
            $0.replies = $0.replies.filter { now < $1.at + 10 }.merging([request.target: (value, now)]) { $1 }
        }
        return value
    }

    private func decoded<Value: Decodable>(_ request: PeerRequest) async throws -> Value {
        let reply = try await send(request)
        return try checking { (try PeerJSON.decode(reply) as Envelope<Value>).data }
    }

    private func checking<Value>(_ work: () throws -> Value) throws -> Value {
        do { return try work() } catch let failure as PeerFailure {
            throw APIError(.upstream, "\(name): \(failure.sentence)")
        }
    }

    private func explaining<Value: Sendable>(
        _ request: PeerRequest, _ work: @escaping @Sendable (ReachableAddress, _ token: String) async throws -> Value
    ) async throws -> Value {
        // Lists and searches have short limits, and do not wait for a machine that is in doubt.
        let (route, token) = state.withLock { ($0.isInDoubt && request.seconds < 5 ? nil : $0.route, $0.record.token) }
        let isChange = request.method != "GET"
        let asleep = {
            APIError(
                .unavailable, MachinePhrase.asleep(self.name, lastSeenAt: self.machine.lastSeenAt) + $0, retryAfter: 5)
        }
        guard let route else {
            throw machine.status == .failed
                ? APIError(.upstream, machine.notice ?? "") : asleep(isChange ? " Nothing was sent." : "")
        }
        do {
            return try await withThrowingTaskGroup { group in
                group.addTask { try await work(route, token) }
                group.addTask {
                    await self.wait { $0 != .online }
                    try Task.checkCancellation()
                    // The reply may be on its way, as when it has ended the link.
                    try await Task.sleep(for: .seconds(1))
                    throw PeerFailure.silent
                }
                defer { group.cancelAll() }
                guard let value = try await group.next() else { throw CancellationError() }
                return value
            }
        } catch PeerFailure.unreachable {
            doubt()
            throw asleep(isChange ? " Nothing was sent." : "")
        } catch PeerFailure.silent {
            doubt()
            throw asleep(isChange ? " It may still get what was sent." : "")
        } catch let failure as PeerFailure {
            throw APIError(.upstream, "\(name): \(failure.sentence)")
        }
    }
}

/// A session's events from a linked machine. Releasing the object ends the stream.
package final class PeerEvents: Sendable {
    package let subscription: Subscription
    private let pump: Task<Void, Never>

    init(_ subscription: Subscription, pump: Task<Void, Never>) {
        (self.subscription, self.pump) = (subscription, pump)
    }

    deinit { pump.cancel() }
}

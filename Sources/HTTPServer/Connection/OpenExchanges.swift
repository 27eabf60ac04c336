import HostSystem

/// Something that holds a connection and can be made to let go of it.
protocol Abortable: AnyObject, Sendable {
    func abort()
}

/// Keeps count of running handlers and open streams, for the stream limit and for shutdown.
final class OpenExchanges: Sendable {
    private struct State {
        var handlers: [ObjectIdentifier: any Abortable] = [:]
        var streams: [ObjectIdentifier: (stream: any Abortable, address: String)] = [:]
        /// The addresses that are listened on. Nil means all.
        var addresses: [String]?
        var isStopping = false
    }

    private let state = Locked(State())
    private let streamLimit: Int

    init(streamLimit: Int) { self.streamLimit = streamLimit }

    var isEmpty: Bool { state.withLock { $0.handlers.isEmpty && $0.streams.isEmpty } }
    var streamCount: Int { state.withLock { $0.streams.count } }

    /// Runs `suspend` only if the handler is admitted, and before shutdown can abort it.
    func admit(handler: any Abortable, suspend: () -> Void) -> HTTPServer.Refusal? {
        state.withLock { state in
            guard !state.isStopping else { return .shuttingDown }
            suspend()
            state.handlers[ObjectIdentifier(handler)] = handler
            return nil
        }
    }

    func serves(_ address: String) -> Bool { state.withLock { $0.addresses?.contains(address) != false } }

    /// Ends the streams that arrived at any other address of this machine.
    func serveOnly(_ addresses: [String]) {
        let others = state.withLock { state in
            state.addresses = addresses.contains("0.0.0.0") || addresses.contains("::") ? nil : addresses
            return state.streams.values.filter { state.addresses?.contains($0.address) == false }
        }
        for other in others { other.stream.abort() }
    }

    func admit(stream: any Abortable, at address: String) -> HTTPServer.Refusal? {
        state.withLock { state in
            guard !state.isStopping, state.addresses?.contains(address) != false else { return .shuttingDown }
            guard state.streams.count < streamLimit else { return .tooManyStreams(limit: streamLimit) }
            state.streams[ObjectIdentifier(stream)] = (stream, address)
            return nil
        }
    }

    func remove(_ member: any Abortable) {
        state.withLock { state in
            state.handlers[ObjectIdentifier(member)] = nil
            state.streams[ObjectIdentifier(member)] = nil
        }
    }

    func refuseNewWork() { state.withLock { $0.isStopping = true } }

    func abortAll() {
        for member in state.withLock({ Array($0.handlers.values) + $0.streams.values.map(\.stream) }) { member.abort() }
    }
}

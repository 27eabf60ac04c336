import HostSystem

/// Something that holds a connection and can be made to let go of it.
protocol Abortable: AnyObject, Sendable {
    func abort()
}

/// Keeps count of running handlers and open streams, for the stream limit and for shutdown.
final class OpenExchanges: Sendable {
    private struct State {
        var handlers: [ObjectIdentifier: any Abortable] = [:]
        var streams: [ObjectIdentifier: any Abortable] = [:]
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

    func admit(stream: any Abortable) -> HTTPServer.Refusal? {
        state.withLock { state in
            guard !state.isStopping else { return .shuttingDown }
            guard state.streams.count < streamLimit else { return .tooManyStreams(limit: streamLimit) }
            state.streams[ObjectIdentifier(stream)] = stream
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
        for member in state.withLock({ Array($0.handlers.values) + $0.streams.values }) { member.abort() }
    }
}

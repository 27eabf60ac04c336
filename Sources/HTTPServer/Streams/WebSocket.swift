import CMicrohttpd
import Foundation
import HostSystem

/// An open WebSocket. It sends text, and receives text or binary messages as bytes.
package final class WebSocket: Abortable, @unchecked Sendable {
    private let configuration: HTTPServer.Configuration
    /// Guards everything below.
    private let queue = DispatchQueue(label: "websocket")
    private var link: Link?
    private var isAborted = false
    private var receiver: CheckedContinuation<[UInt8]?, Never>?
    private var senders: [CheckedContinuation<Void, any Error>] = []
    private var lastSignOfLife = ContinuousClock.now

    /// What exists between the handshake and the close.
    private struct Link {
        let framing: WebSocketFraming
        let readable: PausableSource
        let writable: PausableSource
        let pinger: any DispatchSourceTimer
        let handler: Task<Void, Never>
    }

    init(configuration: HTTPServer.Configuration) { self.configuration = configuration }

    /// The next message, or nil once the socket has closed. One task at a time may wait here.
    package func receive() async -> [UInt8]? {
        await withTaskCancellationHandler {
            await withCheckedContinuation { continuation in
                queue.async {
                    self.receiver = continuation
                    self.pump()
                }
            }
        } onCancel: {
            close(.normal)
        }
    }

    /// Returns once the peer is near enough to having read everything.
    package func send(_ text: [UInt8]) async throws {
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                queue.async {
                    self.link?.framing.queue(text: text)
                    self.senders.append(continuation)
                    self.pump()
                }
            }
        } onCancel: {
            close(.normal)
        }
    }

    func abort() { close(.goingAway) }

    func start(
        on descriptor: Int32, handle: OpaquePointer?, received: [UInt8],
        serve: @escaping @Sendable (WebSocket) async -> Void
    ) {
        nonisolated(unsafe) let handle = handle
        queue.async {
            // Under TLS the library hands us one end of a socket pair that children would inherit.
            _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
            Descriptor.setBlocking(false, descriptor)
            let sources = DispatchGroup()
            self.link = Link(
                framing: WebSocketFraming(descriptor, received: received, limit: self.configuration.bodyLimit),
                readable: self.watch(
                    DispatchSource.makeReadSource(fileDescriptor: descriptor, queue: self.queue), sources),
                writable: self.watch(
                    DispatchSource.makeWriteSource(fileDescriptor: descriptor, queue: self.queue), sources),
                pinger: self.startPinging(),
                handler: Task {
                    await serve(self)
                    self.close(.normal)
                })
            // The descriptor may be closed only after both sources have let go of it.
            sources.notify(queue: self.queue) { shim_close_upgraded(handle) }
            if self.isAborted { self.tearDown() } else { self.pump() }
        }
    }

    private func watch(_ source: any DispatchSourceProtocol, _ group: DispatchGroup) -> PausableSource {
        group.enter()
        source.setEventHandler {
            self.lastSignOfLife = .now
            self.pump()
        }
        source.setCancelHandler { group.leave() }
        return PausableSource(source)
    }

    /// Peers answer pings by themselves, so one that neither reads nor answers for the idle time is gone.
    private func startPinging() -> any DispatchSourceTimer {
        let interval = Double(configuration.idleSeconds) / 4
        let timer = DispatchSource.makeTimerSource(queue: queue)
        timer.schedule(deadline: .now() + interval, repeating: interval)
        timer.setEventHandler {
            guard self.lastSignOfLife.duration(to: .now) < .seconds(self.configuration.idleSeconds) else {
                return self.tearDown()
            }
            self.link?.framing.queuePing()
            self.pump()
        }
        timer.activate()
        return timer
    }

    /// Moves whatever can move, then waits for the socket only in the directions that are still wanted.
    private func pump() {
        guard let link else { return tearDown() }
        let isHealthy = link.framing.exchange()
        if receiver != nil, let message = link.framing.takeMessage() { receiver.take()?.resume(returning: message) }
        guard isHealthy else { return tearDown() }
        if link.framing.unsentBytes <= ResponseStream.highWater {
            for sender in senders { sender.resume() }
            senders = []
        }
        link.readable.isActive = link.framing.wantsRead
        link.writable.isActive = link.framing.wantsWrite
    }

    private func close(_ reason: WebSocketFraming.CloseReason) {
        queue.async {
            self.isAborted = true
            self.link?.framing.sendClose(reason)
            self.tearDown()
        }
    }

    private func tearDown() {
        if let link = link.take() {
            link.readable.cancel()
            link.writable.cancel()
            link.pinger.cancel()
            link.handler.cancel()
        }
        receiver.take()?.resume(returning: nil)
        for sender in senders { sender.resume(throwing: ConnectionClosed()) }
        senders = []
    }
}

/// Keeps a dispatch source's suspensions balanced; releasing a suspended one would crash.
private final class PausableSource {
    private let source: any DispatchSourceProtocol

    init(_ source: any DispatchSourceProtocol) { self.source = source }

    var isActive = false {
        didSet {
            guard isActive != oldValue else { return }
            if isActive { source.resume() } else { source.suspend() }
        }
    }

    func cancel() {
        source.cancel()
        isActive = true
    }
}

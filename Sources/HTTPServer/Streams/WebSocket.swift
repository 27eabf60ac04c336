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
        let handle: OpaquePointer?
        let watch: DescriptorWatch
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

    /// Sends a text message, and waits while too much data is still unsent.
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
            self.link = Link(
                framing: WebSocketFraming(descriptor, received: received, limit: self.configuration.bodyLimit),
                handle: handle,
                watch: DescriptorWatch(descriptor, queue: self.queue) {
                    self.lastSignOfLife = .now
                    self.pump()
                },
                pinger: self.startPinging(),
                handler: Task {
                    await serve(self)
                    self.close(.normal)
                })
            if self.isAborted { self.tearDown() } else { self.pump() }
        }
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

    /// Reads and writes as much as possible, then waits for the socket only in the directions that are still needed.
    private func pump() {
        guard let link else { return tearDown() }
        let isHealthy = link.framing.exchange()
        if receiver != nil, let message = link.framing.takeMessage() { receiver.take()?.resume(returning: message) }
        guard isHealthy else { return tearDown() }
        if link.framing.unsentBytes <= ResponseStream.highWater {
            for sender in senders { sender.resume() }
            senders = []
        }
        link.watch.wait(toRead: link.framing.wantsRead, toWrite: link.framing.wantsWrite)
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
            link.watch.cancel()
            shim_close_upgraded(link.handle)
            link.pinger.cancel()
            link.handler.cancel()
        }
        receiver.take()?.resume(returning: nil)
        for sender in senders { sender.resume(throwing: ConnectionClosed()) }
        senders = []
    }
}

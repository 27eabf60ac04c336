import CMicrohttpd
import Dispatch
import Foundation
import HostSystem

/// The client has left, or the server is stopping.
struct ConnectionClosed: Error {}

/// The body of a response that is written as it happens.
package final class ResponseStream: Abortable, @unchecked Sendable {
    /// Past this many unsent bytes, writers wait. A slow reader then costs no more memory here.
    static let highWater = 256 << 10

    private enum Phase { case open, finishing, aborted, ended }

    private struct State {
        var phase = Phase.open
        var unsent: ArraySlice<UInt8> = []
        var isSuspended = false
        var writers: [CheckedContinuation<Void, Never>] = []
        var producer: Task<Void, Never>?
        var disconnectWatch: DescriptorWatch?
    }

    private let connection: OpaquePointer?
    /// Suspending and resuming happen under this lock too, or a wake-up could be lost between them.
    private let state = Locked(State())

    init(connection: OpaquePointer?) { self.connection = connection }

    /// Queues bytes, and waits while more than `highWater` are unsent. Cancelling the wait drops the connection.
    package func write(_ bytes: [UInt8]) async throws {
        let isBehind = try state.withLock { state in
            guard state.phase == .open else { throw ConnectionClosed() }
            state.unsent += bytes
            wake(&state)
            return state.unsent.count > Self.highWater
        }
        guard isBehind else { return }
        await withTaskCancellationHandler {
            await withCheckedContinuation { writer in
                state.withLock { state in
                    state.writers.append(writer)
                    releaseWriters(&state)
                }
            }
        } onCancel: {
            // Not on this thread. It holds the task's own lock, which `resume` needs while it holds ours.
            DispatchQueue.global().async { self.abort() }
        }
    }

    func start(_ produce: @escaping @Sendable (ResponseStream) async -> Void) {
        state.withLock { state in
            state.disconnectWatch = watchForDisconnect()
            state.producer = Task {
                await produce(self)
                move(to: .finishing)
            }
        }
    }

    package func abort() { move(to: .aborted) }

    /// The library is done with the connection, which must not be touched again.
    func connectionEnded() { move(to: .ended) }

    /// Gives the library what there is to send, or suspends the connection until there is more.
    func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
        state.withLock { state in
            guard state.phase == .open || state.phase == .finishing else { return shim_end_with_error }
            guard state.unsent.isEmpty else {
                let count = min(buffer.count, state.unsent.count)
                state.unsent.prefix(count).withUnsafeBytes { buffer.copyMemory(from: $0) }
                state.unsent = count == state.unsent.count ? [] : state.unsent.dropFirst(count)
                releaseWriters(&state)
                return count
            }
            guard state.phase == .open else { return shim_end_of_stream }
            state.isSuspended = true
            MHD_suspend_connection(connection)
            return 0
        }
    }

    /// The library does not watch a suspended socket. A client sends nothing after its request, so readable means gone.
    private func watchForDisconnect() -> DescriptorWatch {
        let watch = DescriptorWatch(shim_connection_socket(connection), queue: .global()) { self.abort() }
        watch.wait()
        return watch
    }

    private func move(to phase: Phase) {
        let producer: Task<Void, Never>? = state.withLock { state in
            guard state.phase != .ended, state.phase != .aborted || phase == .ended else { return nil }
            state.phase = phase
            state.disconnectWatch.take()?.cancel()
            if phase != .finishing { state.unsent = [] }
            if phase != .ended { wake(&state) }
            releaseWriters(&state)
            return state.producer.take()
        }
        producer?.cancel()
    }

    private func wake(_ state: inout State) {
        guard state.isSuspended else { return }
        state.isSuspended = false
        MHD_resume_connection(connection)
    }

    private func releaseWriters(_ state: inout State) {
        guard state.unsent.count <= Self.highWater else { return }
        for writer in state.writers { writer.resume() }
        state.writers = []
    }
}

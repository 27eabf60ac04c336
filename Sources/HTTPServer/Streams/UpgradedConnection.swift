import CMicrohttpd
import Foundation
import HostSystem

/// A connection that has left HTTP, and whose bytes the application passes on without reading them.
final class UpgradedConnection: Abortable, Sendable {
    typealias Serve = @Sendable (_ client: AsyncSocket, _ received: [UInt8]) async -> Void

    private let serve: Serve
    private let state = Locked<(task: Task<Void, Never>?, isAborted: Bool)>((nil, false))

    init(serve: @escaping Serve) { self.serve = serve }

    func start(on descriptor: Int32, handle: OpaquePointer?, received: [UInt8]) {
        nonisolated(unsafe) let handle = handle
        // Under TLS the library hands us one end of a socket pair that children would inherit.
        _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
        // The library closes its own descriptor.
        let copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0)
        state.withLock { state in
            state.task = Task { [isAborted = state.isAborted] in
                if copy >= 0 {
                    let client = AsyncSocket(copy)
                    if !isAborted { await serve(client, received) }
                }
                shim_close_upgraded(handle)
            }
        }
    }

    func abort() {
        state.withLock { state in
            state.isAborted = true
            return state.task
        }?.cancel()
    }
}

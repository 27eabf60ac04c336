import CHostSystem
import Foundation

/// Reports when a pipe or socket is ready, or has hung up. Each `wait` calls the handler at most once.
///
/// Use this instead of Dispatch's read and write sources. On Linux, cancelling one of those just as its descriptor
/// hangs up frees memory that Dispatch's own thread is still using, and the process crashes.
package final class DescriptorWatch: Sendable {
    private struct Registry {
        var lastToken: UInt64 = 0
        var handlers: [UInt64: @Sendable () -> Void] = [:]
    }

    private static let registry = Locked(Registry())
    private static let poller: Int32 = {
        let poller = host_poller_create()
        Thread.detachNewThread { deliverEvents(of: poller) }
        return poller
    }()

    private let descriptor: Int32
    private let token: UInt64

    /// The handler runs on the queue. One call may still arrive after `cancel`.
    package init(_ descriptor: Int32, queue: DispatchQueue, handler: @escaping @Sendable () -> Void) {
        self.descriptor = descriptor
        token = Self.registry.withLock { registry in
            registry.lastToken += 1
            registry.handlers[registry.lastToken] = { queue.async(execute: handler) }
            return registry.lastToken
        }
    }

    /// Replaces the previous wait. It does nothing after `cancel`.
    package func wait(toRead: Bool = true, toWrite: Bool = false) {
        Self.registry.withLock { registry in
            guard registry.handlers[token] != nil else { return }
            host_poller_arm(Self.poller, descriptor, token, toRead ? 1 : 0, toWrite ? 1 : 0)
        }
    }

    /// Releases the handler. The descriptor may be closed as soon as this returns, and not before.
    package func cancel() {
        _ = Self.registry.withLock { registry in
            if registry.handlers[token] != nil { host_poller_arm(Self.poller, descriptor, token, 0, 0) }
            // Returned, so that whatever it holds is released outside the lock.
            return registry.handlers.removeValue(forKey: token)
        }
    }

    private static func deliverEvents(of poller: Int32) {
        var tokens = [UInt64](repeating: 0, count: 64)
        while true {
            let count = Int(host_poller_wait(poller, &tokens, 64))
            for handler in registry.withLock({ registry in tokens[..<count].map { registry.handlers[$0] } }) {
                handler?()
            }
        }
    }
}

import CHostSystem
import Foundation

/// A connected socket whose reads and writes wait without a thread. One task may read while another writes.
/// Cancelling either shuts the connection down.
package final class AsyncSocket: Sendable {
    private typealias Waiting = (reader: CheckedContinuation<Void, Never>?, writer: CheckedContinuation<Void, Never>?)

    private static let queue = DispatchQueue(label: "sockets")

    private let descriptor: Int32
    private let watch: DescriptorWatch
    private let waiting = Locked<Waiting>((nil, nil))

    /// Takes the descriptor over, and closes it when it is released.
    package init(_ descriptor: Int32) {
        self.descriptor = descriptor
        Descriptor.setBlocking(false, descriptor)
        watch = DescriptorWatch(descriptor, queue: Self.queue) { [waiting] in
            // The one that it was not meant for finds nothing to do, and waits again.
            for waiter in waiting.withLock({ [$0.reader.take(), $0.writer.take()] }) { waiter?.resume() }
        }
    }

    deinit {
        watch.cancel()
        close(descriptor)
    }

    /// Nil if nothing listens at the port, on IPv4's loopback address or on IPv6's.
    package static func connect(toLoopbackPort port: Int) async -> AsyncSocket? {
        for isIPv6: Int32 in [0, 1] {
            let descriptor = host_connect_loopback(Int32(port), isIPv6)
            guard descriptor >= 0 else { continue }
            let socket = AsyncSocket(descriptor)
            var state = host_connection_state(descriptor)
            while state == EINPROGRESS, !Task.isCancelled {
                await socket.wait(\.writer)
                state = host_connection_state(descriptor)
            }
            guard state == 0 else { continue }
            Network.sendWithoutDelay(on: descriptor)
            return socket
        }
        return nil
    }

    /// Up to 64 KB. Nil once the connection has ended.
    package func read() async -> [UInt8]? {
        while !Task.isCancelled {
            switch Descriptor.read(descriptor) {
            case .bytes(let bytes): return bytes
            case .notYet: await wait(\.reader)
            case .end, .failed: return nil
            }
        }
        return nil
    }

    /// False if the connection ended first.
    @discardableResult
    package func write(_ bytes: [UInt8]) async -> Bool {
        var rest = bytes[...]
        while !rest.isEmpty, !Task.isCancelled {
            let count = rest.withUnsafeBytes { Foundation.write(descriptor, $0.baseAddress, $0.count) }
            if count >= 0 {
                rest = rest.dropFirst(count)
            } else if errno == EAGAIN {
                await wait(\.writer)
            } else if errno != EINTR {
                return false
            }
        }
        return rest.isEmpty
    }

    /// Ends the reads and writes that wait, and all later ones.
    package func shutDown() { shutdown(descriptor, Int32(SHUT_RDWR)) }

    private func wait(_ side: WritableKeyPath<Waiting, CheckedContinuation<Void, Never>?>) async {
        await withTaskCancellationHandler {
            await withCheckedContinuation { waiter in
                waiting.withLock { waiting in
                    waiting[keyPath: side] = waiter
                    watch.wait(toRead: waiting.reader != nil, toWrite: waiting.writer != nil)
                }
            }
        } onCancel: {
            shutDown()
        }
    }
}

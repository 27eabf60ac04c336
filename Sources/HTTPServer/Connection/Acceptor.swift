import Foundation
import HostSystem

/// Accepts connections on one port of any number of addresses, and passes each on once its first byte has told TLS from
/// plain HTTP. A silent connection costs a descriptor, and holds nothing up.
final class Acceptor: @unchecked Sendable {
    private struct Socket {
        let descriptor: Int32
        let watch: DescriptorWatch

        func close() {
            watch.cancel()
            Foundation.close(descriptor)
        }
    }

    /// The first byte of a TLS handshake record, with which no HTTP method starts.
    private static let handshake: UInt8 = 0x16
    /// Past this many silent connections, the oldest is closed.
    private static let silentLimit = 1000

    private let patience: Double
    private let serve: @Sendable (_ socket: Int32, _ isTLS: Bool) -> Void
    /// Guards everything below.
    private let queue = DispatchQueue(label: "acceptor")
    private var listeners: [String: Socket] = [:]
    /// By a number that counts up, since descriptors are reused.
    private var silent: [Int: Socket] = [:]
    private var count = 0
    private var boundPort: Int

    /// `serve` takes the socket over. A connection that stays silent for `patience` seconds is closed.
    init(port: Int, patience: Int, serve: @escaping @Sendable (Int32, Bool) -> Void) {
        (boundPort, self.patience, self.serve) = (port, Double(patience), serve)
    }

    /// The port that the system chose, once there has been a listener.
    var port: Int { queue.sync { boundPort } }

    /// The numeric addresses that are listened on. Blocks the calling thread.
    var addresses: [String] { queue.sync { listeners.values.compactMap { Network.localAddress(of: $0.descriptor) } } }

    /// Listens on exactly these hosts, or throws and goes back to the earlier ones. Open connections stay. Blocks the
    /// calling thread.
    func listen(on hosts: [String]) throws {
        try queue.sync {
            let earlier = Array(listeners.keys)
            do { try replaceListeners(with: hosts) } catch {
                try? replaceListeners(with: earlier)
                throw error
            }
        }
    }

    /// No connection is passed on after this. Blocks the calling thread.
    func close() {
        queue.sync {
            for socket in Array(listeners.values) + silent.values { socket.close() }
            (listeners, silent) = ([:], [:])
        }
    }

    private func replaceListeners(with hosts: [String]) throws {
        // These go first, since a wildcard and a single address cannot share a port.
        for host in listeners.keys where !hosts.contains(host) { listeners.removeValue(forKey: host)?.close() }
        for host in hosts where listeners[host] == nil {
            let (descriptor, port) = try Network.listen(host: host, port: boundPort)
            boundPort = port
            let watch = DescriptorWatch(descriptor, queue: queue) { self.accept(at: host) }
            listeners[host] = Socket(descriptor: descriptor, watch: watch)
            watch.wait()
        }
    }

    private func accept(at host: String) {
        guard let listener = listeners[host] else { return }
        do {
            if let descriptor = try Network.accept(on: listener.descriptor) { awaitFirstByte(on: descriptor) }
            listener.watch.wait()
        } catch {
            // With no descriptor to spare, the listener stays readable, and trying again at once would spin.
            queue.asyncAfter(deadline: .now() + 0.1) { listener.watch.wait() }
        }
    }

    private func awaitFirstByte(on descriptor: Int32) {
        if silent.count >= Self.silentLimit, let oldest = silent.keys.min() { drop(oldest) }
        count += 1
        let number = count
        silent[number] = Socket(
            descriptor: descriptor, watch: DescriptorWatch(descriptor, queue: queue) { self.peek(number) })
        peek(number)
        if silent[number] != nil { queue.asyncAfter(deadline: .now() + patience) { self.drop(number) } }
    }

    private func peek(_ number: Int) {
        guard let socket = silent[number] else { return }
        var first: UInt8 = 0
        let received = recv(socket.descriptor, &first, 1, Int32(MSG_PEEK))
        if received < 0, errno == EAGAIN || errno == EINTR { return socket.watch.wait() }
        guard received == 1 else { return drop(number) }
        silent[number] = nil
        socket.watch.cancel()
        serve(socket.descriptor, first == Self.handshake)
    }

    private func drop(_ number: Int) { silent.removeValue(forKey: number)?.close() }
}

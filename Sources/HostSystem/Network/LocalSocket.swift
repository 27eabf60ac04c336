import CHostSystem
import Foundation

/// A Unix socket on which each connection carries one line and its answer. The folder's mode decides who may connect.
package final class LocalSocket: @unchecked Sendable {
    /// How long either end waits for a silent peer, which may have been suspended.
    private static let patienceSeconds = 10
    /// How often an empty line is sent as a heartbeat while the answer is pending.
    private static let pulse = Duration.seconds(2)

    private let path: String
    private let listener: Int32
    /// Guards `watch`, which is nil once closed.
    private let queue = DispatchQueue(label: "local-socket")
    private var watch: DescriptorWatch?

    /// Listens at the path, replacing any socket that a crashed process left there. `answer` is cancelled if the client
    /// disconnects.
    package init(path: String, answer: @escaping @Sendable ([UInt8]) async -> [UInt8]) throws {
        unlink(path)
        listener = try Self.open(path, listens: true)
        self.path = path
        watch = DescriptorWatch(listener, queue: queue) {
            guard let watch = self.watch else { return }
            let connection = accept(self.listener, nil, nil)
            if connection >= 0 { Task { await Self.serve(connection, answer: answer) } }
            watch.wait()
        }
        watch?.wait()
    }

    package func close() {
        unlink(path)
        queue.async {
            self.watch.take()?.cancel()
            Foundation.close(self.listener)
        }
    }

    /// Sends a line, and blocks the calling thread until the answer comes or the heartbeats stop. Nil if nothing
    /// listens at the path.
    package static func ask(_ line: [UInt8], at path: String) throws -> [UInt8]? {
        let connection: Int32
        do {
            connection = try open(path, listens: false)
        } catch let error as SystemError where [ENOENT, ECONNREFUSED].contains(error.code) {
            return nil
        }
        defer { Foundation.close(connection) }
        limitWaits(on: connection)
        guard Descriptor.write(line + [0x0A], to: connection), let answer = readLine(from: connection) else {
            throw SystemError("get an answer at \(path)", code: ETIMEDOUT)
        }
        return answer
    }

    private static func serve(_ connection: Int32, answer: @escaping @Sendable ([UInt8]) async -> [UInt8]) async {
        defer { Foundation.close(connection) }
        limitWaits(on: connection)
        guard let line = await offload({ readLine(from: connection) }) else { return }
        let answering = Task { await answer(line) }
        // Nothing follows the line, so whatever can be read now is the end of the connection.
        let hangUp = DescriptorWatch(connection, queue: .global()) { answering.cancel() }
        hangUp.wait()
        let pulsing = Task {
            while (try? await Task.sleep(for: pulse)) != nil { _ = send(connection, "\n", 1, Int32(MSG_DONTWAIT)) }
        }
        let reply = await answering.value
        hangUp.cancel()
        pulsing.cancel()
        await pulsing.value
        await offload { _ = Descriptor.write(reply + [0x0A], to: connection) }
    }

    private static func limitWaits(on connection: Int32) {
        Descriptor.setBlocking(true, connection)
        var patience = timeval(tv_sec: patienceSeconds, tv_usec: 0)
        for option in [SO_RCVTIMEO, SO_SNDTIMEO] {
            setsockopt(connection, SOL_SOCKET, option, &patience, socklen_t(MemoryLayout<timeval>.size))
        }
    }

    /// Returns the first line that is not empty.
    private static func readLine(from connection: Int32) -> [UInt8]? {
        var splitter = LineSplitter(limit: 32 << 20)
        while case .bytes(let bytes) = Descriptor.read(connection) {
            for case .complete(let line) in splitter.split(bytes) where !line.isEmpty { return line }
        }
        return nil
    }

    private static func open(_ path: String, listens: Bool) throws -> Int32 {
        var socket = host_unix_socket(path, listens ? 1 : 0)
        #if os(Linux)
            // A socket's path holds about 100 bytes. A descriptor of its folder gives any folder a short name.
            if socket == -ENAMETOOLONG, let folder = Files.parent(of: path) {
                let handle = Foundation.open(folder, O_RDONLY | O_CLOEXEC)
                defer { Foundation.close(handle) }
                socket = host_unix_socket("/proc/self/fd/\(handle)\(path.dropFirst(folder.count))", listens ? 1 : 0)
            }
        #endif
        guard socket >= 0 else { throw SystemError("open the socket \(path)", code: -socket) }
        return socket
    }
}

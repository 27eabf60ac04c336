import Foundation

struct Address: Sendable {
    let family: Int32
    let bytes: Data

    /// Resolves a host name. `getaddrinfo` cannot be interrupted, so after a timeout or cancellation it keeps running
    /// and its result is discarded.
    static func resolve(_ host: String, port: Int, timeout: Duration) async throws -> [Address] {
        let (results, report) = AsyncThrowingStream.makeStream(of: [Address].self)
        DispatchQueue.global().async { report.yield(lookUp(host, port: port)) }
        let timer = Task {
            try await Task.sleep(for: timeout)
            report.finish(throwing: SSHError.timedOut)
        }
        defer { timer.cancel() }
        for try await addresses in results {
            if addresses.isEmpty { throw SSHError.unreachable("No host named \(host) was found.") }
            return addresses
        }
        throw CancellationError()
    }

    private static func lookUp(_ host: String, port: Int) -> [Address] {
        var hints = addrinfo()
        hints.ai_socktype = Socket.streamType
        var list: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(host, String(port), &hints, &list) == 0, let list else { return [] }
        defer { freeaddrinfo(list) }
        return sequence(first: list) { $0.pointee.ai_next }.map(\.pointee).map {
            Address(family: $0.ai_family, bytes: Data(bytes: $0.ai_addr, count: Int($0.ai_addrlen)))
        }
    }
}

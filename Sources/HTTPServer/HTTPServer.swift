import Foundation
import HostSystem

/// What an application gives the server.
package protocol HTTPResponder: Sendable {
    func respond(to request: HTTPRequest) async -> HTTPResponse
    /// Builds the response for a request that the server refused, so that all errors have the application's format.
    func respond(to request: HTTPRequest, refusal: HTTPServer.Refusal) -> HTTPResponse
}

/// An HTTP/1.1 server on libmicrohttpd, which serves TLS and plain HTTP on the same port. The library's threads do all
/// socket work; a connection is suspended while its handler runs as a Swift task.
package final class HTTPServer: Sendable {
    /// PEM text of a certificate chain and its key.
    package typealias TLS = (certificate: String, key: String)

    package struct Configuration: Sendable {
        package var host: String
        /// 0 lets the system choose.
        package var port: Int
        /// Without it, a TLS connection is closed. The responder decides what a plain one gets.
        package var tls: TLS?
        /// For a request's body and for a WebSocket message.
        package var bodyLimit = 2 << 20
        /// A larger limit for some requests, by their head.
        package var uploadLimit: @Sendable (HTTPRequest) -> Int? = { _ in nil }
        /// The total bytes buffered for all incoming bodies. Anyone can send those, as they arrive before
        /// authentication.
        package var bufferLimit = 64 << 20
        package var streamLimit = 2000
        /// How long a connection may go without sending a request or reading a response before it is closed.
        package var idleSeconds = 60

        var connectionLimit: Int { streamLimit + 1000 }

        package init(host: String, port: Int) {
            self.host = host
            self.port = port
        }
    }

    package enum Refusal: Sendable {
        case bodyTooLarge(limit: Int)
        case tooManyStreams(limit: Int)
        case tooManyUploads
        case shuttingDown
    }

    package struct StartFailure: Error {}

    private struct Daemons {
        var plain: Daemon?
        var tls: Daemon?
        /// Those with earlier certificates, which still serve the connections that they have.
        var retired: [Daemon] = []
    }

    let configuration: Configuration
    let responder: any HTTPResponder
    let exchanges: OpenExchanges
    /// The bytes of all request bodies that are still arriving.
    let bufferedBytes = Locked(0)
    private let daemons = Locked(Daemons())
    private let acceptor: Acceptor

    /// Throws `SystemError` if the address cannot be bound, and `StartFailure` for an unusable certificate or key.
    package static func start(_ configuration: Configuration, responder: any HTTPResponder) async throws -> HTTPServer {
        Signals.ignoreBrokenPipes()
        // Under TLS, a WebSocket takes three descriptors.
        Network.allowOpenFiles(4 * configuration.connectionLimit + 1000)
        let server = HTTPServer(configuration, responder: responder)
        // Balanced in `stop`: the library's threads use the server until then.
        _ = Unmanaged.passRetained(server)
        do {
            let plain = try await offload { try Daemon(for: server, tls: nil) }
            server.daemons.withLock { $0.plain = plain }
            if let tls = configuration.tls { try await server.use(tls) }
            try await server.listen(on: [configuration.host])
        } catch {
            await server.stop(grace: .zero)
            throw error
        }
        return server
    }

    private init(_ configuration: Configuration, responder: any HTTPResponder) {
        self.configuration = configuration
        self.responder = responder
        exchanges = OpenExchanges(streamLimit: configuration.streamLimit)
        acceptor = Acceptor(port: configuration.port, patience: configuration.idleSeconds) { [daemons] socket, isTLS in
            daemons.withLock { daemons in
                if let daemon = isTLS ? daemons.tls : daemons.plain { daemon.serve(socket) } else { close(socket) }
            }
        }
    }

    package var port: Int { acceptor.port }

    /// Moves the port to exactly these hosts, or throws `SystemError` and stays where it was. At any other address,
    /// streams end and no further request is taken.
    package func listen(on hosts: [String]) async throws {
        try await offload {
            try self.acceptor.listen(on: hosts)
            self.exchanges.serveOnly(self.acceptor.addresses)
        }
    }

    /// Gives new connections this certificate, or throws `StartFailure`. Open connections go on. It must not overlap
    /// with `stop`.
    package func use(_ tls: TLS) async throws {
        try await offload {
            let fresh = try Daemon(for: self, tls: tls)
            let unused = self.daemons.withLock { daemons in
                let unused = daemons.retired.filter(\.isUnused)
                daemons.retired.removeAll { retired in unused.contains { $0 === retired } }
                daemons.retired += [daemons.tls].compactMap(\.self)
                daemons.tls = fresh
                return unused
            }
            for daemon in unused { daemon.stop() }
        }
    }

    /// Refuses new requests, gives running handlers and streams `grace` to finish, ends the rest and frees the port.
    /// Call it once.
    package func stop(grace: Duration = .seconds(1)) async {
        exchanges.refuseNewWork()
        await waitUntil(within: grace) { exchanges.isEmpty }
        // The library aborts the process if it is stopped while any connection is suspended.
        exchanges.abortAll()
        await waitUntil(within: .seconds(2)) { exchanges.isEmpty }
        await offload {
            self.acceptor.close()
            let all = self.daemons.withLock { [$0.plain.take(), $0.tls.take()].compactMap(\.self) + $0.retired }
            for daemon in all { daemon.stop() }
        }
        Unmanaged.passUnretained(self).release()
    }

    /// How many SSE streams and WebSockets are open.
    package var openStreams: Int { exchanges.streamCount }
}

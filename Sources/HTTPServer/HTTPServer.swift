import CMicrohttpd
import Foundation
import HostSystem

/// What an application gives the server.
package protocol HTTPResponder: Sendable {
    func respond(to request: HTTPRequest) async -> HTTPResponse
    /// Builds the response for a request that the server refused, so that all errors have the application's format.
    func respond(to request: HTTPRequest, refusal: HTTPServer.Refusal) -> HTTPResponse
}

/// An HTTP/1.1 server on libmicrohttpd. One thread of the library does all socket work; a connection is suspended
/// while its handler runs as a Swift task.
package final class HTTPServer: @unchecked Sendable {
    package struct Configuration: Sendable {
        package var host: String
        /// 0 lets the system choose.
        package var port: Int
        /// PEM text of the certificate chain and its key.
        package var tls: (certificate: String, key: String)?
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

    package let port: Int
    let configuration: Configuration
    let responder: any HTTPResponder
    let exchanges: OpenExchanges
    /// Touched only on the library's thread.
    var bufferedBytes = 0
    /// The library reads the TLS texts for as long as it runs.
    private let certificate: UnsafeMutablePointer<CChar>?
    private let key: UnsafeMutablePointer<CChar>?
    private var daemon: OpaquePointer?

    /// Throws `SystemError` if the address cannot be bound, and `StartFailure` for an unusable certificate or key.
    package static func start(_ configuration: Configuration, responder: any HTTPResponder) async throws -> HTTPServer {
        try await offload { try HTTPServer(configuration, responder: responder) }
    }

    private init(_ configuration: Configuration, responder: any HTTPResponder) throws {
        let connectionLimit = configuration.streamLimit + 1000
        Signals.ignoreBrokenPipes()
        // Under TLS, a WebSocket takes three descriptors.
        Network.allowOpenFiles(3 * connectionLimit + 1000)
        // The library closes the socket when it stops.
        let (listener, port) = try Network.listen(host: configuration.host, port: configuration.port)
        self.port = port
        self.configuration = configuration
        self.responder = responder
        exchanges = OpenExchanges(streamLimit: configuration.streamLimit)
        certificate = configuration.tls.flatMap { strdup($0.certificate) }
        key = configuration.tls.flatMap { strdup($0.key) }
        daemon = shim_start_daemon(
            listener, UInt32(connectionLimit), UInt32(configuration.idleSeconds), certificate, key,
            Exchange.onRequest, Exchange.onCompleted, Unmanaged.passUnretained(self).toOpaque())
        guard daemon != nil else { throw StartFailure() }
        // Balanced in `stop`: the library's thread uses the server until then.
        _ = Unmanaged.passRetained(self)
    }

    deinit {
        free(certificate)
        free(key)
    }

    /// Refuses new requests, gives running handlers and streams `grace` to finish, ends the rest and frees the port.
    /// Call it once.
    package func stop(grace: Duration = .seconds(1)) async {
        // The listener stays open until the end. `MHD_quiesce_daemon` would close it sooner, but it races with the
        // library's thread to take the socket out of the epoll set, and whichever loses aborts the process.
        exchanges.refuseNewWork()
        await waitUntil(within: grace) { exchanges.isEmpty }
        // The library aborts the process if it is stopped while any connection is suspended.
        exchanges.abortAll()
        await waitUntil(within: .seconds(2)) { exchanges.isEmpty }
        await offload { MHD_stop_daemon(self.daemon) }
        Unmanaged.passUnretained(self).release()
    }

    /// How many SSE streams and WebSockets are open.
    package var openStreams: Int { exchanges.streamCount }
}

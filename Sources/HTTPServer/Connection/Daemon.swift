import CMicrohttpd
import Foundation
import HostSystem

/// One instance of the library, with a thread of its own. It serves the connections that it is handed, either all in
/// plain HTTP or all with one certificate.
final class Daemon: @unchecked Sendable {
    private let daemon: OpaquePointer
    /// The library reads the TLS texts for as long as it runs.
    private let texts: [UnsafeMutablePointer<CChar>?]

    /// The server must outlive the call of `stop`. Blocks the calling thread.
    init(for server: HTTPServer, tls: HTTPServer.TLS?) throws {
        texts = [tls?.certificate, tls?.key].map { $0.flatMap { strdup($0) } }
        let started = shim_start_daemon(
            UInt32(server.configuration.connectionLimit), UInt32(server.configuration.idleSeconds), texts[0], texts[1],
            Exchange.onRequest, Exchange.onCompleted, Unmanaged.passUnretained(server).toOpaque())
        guard let started else {
            for text in texts { free(text) }
            throw HTTPServer.StartFailure()
        }
        daemon = started
    }

    var isUnused: Bool { shim_connection_count(daemon) == 0 }

    /// Takes the socket over.
    func serve(_ socket: Int32) { shim_add_connection(daemon, socket) }

    /// The library aborts the process if any connection is still suspended. Call it once. Blocks the calling thread.
    func stop() {
        MHD_stop_daemon(daemon)
        for text in texts { free(text) }
    }
}

/// A local port that leads to the server's side. Releasing it closes it.
package final class SSHForward: Sendable {
    private let listener: Listener
    private let connection: SSHConnection

    init(_ listener: Listener, on connection: SSHConnection) {
        self.listener = listener
        self.connection = connection
    }

    deinit { close() }

    package var localPort: Int { listener.port }
    /// Why the server refused the latest connection, or nil if it took it.
    package var lastFailure: SSHError? { listener.lastFailure }

    /// Stops listening, and closes the forwarded connections.
    package func close() { connection.session.post { [listener] in listener.close() } }
}

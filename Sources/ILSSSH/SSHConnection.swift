import Foundation

#if os(iOS)
    import CSSH2
#else
    import CLibSSH2
#endif

/// One logged-in connection, which carries any number of channels. Calls throw `SSHError` or `CancellationError`.
/// It stays open until `close()`, or until it and all its channels, file sessions and forwards are released.
package final class SSHConnection: Sendable {
    /// The fingerprint of the host's key.
    package let hostKey: String
    let session: Session
    private let heartbeat: Heartbeat

    private init(session: Session, heartbeat: Heartbeat, hostKey: String) {
        self.session = session
        self.heartbeat = heartbeat
        self.hostKey = hostKey
    }

    deinit { close() }

    package var isOpen: Bool { session.ending == nil }
    /// The version of libssh2 that is loaded.
    package static var libraryVersion: String { String(cString: libssh2_version(0)) }
    /// False before libssh2 1.11.
    package static var supportsRSA: Bool { libssh2_version(0x01_0B00) != nil }

    package static func connect(_ login: SSHLogin) async throws -> SSHConnection {
        let login = try login.validated()
        let session = try Session(timeout: login.timeout)
        do {
            try await session.dial(login.host, port: login.port)
            let fingerprint = try await session.shakeHands()
            guard let confirmed = login.hostKey else { throw SSHError.hostKeyUnknown(fingerprint: fingerprint) }
            guard confirmed == fingerprint else { throw SSHError.hostKeyChanged(fingerprint: fingerprint) }
            try await Authentication(session: session, login: login).run()
            let heartbeat = try await Heartbeat.start(in: session, interval: login.keepAlive)
            return SSHConnection(session: session, heartbeat: heartbeat, hostKey: fingerprint)
        } catch {
            session.close()
            throw Task.isCancelled ? CancellationError() : error
        }
    }

    /// Runs a command in the user's shell (not a login shell) and collects up to 16 MB of output.
    /// After a time-out or cancellation the command loses its input and output, but is sent no signal.
    package func run(
        _ command: String, input: Data = Data(), timeout: Duration = .seconds(60)
    ) async throws -> SSHCommandResult {
        let channel = try await session.start(.command(command), errors: .separate)
        let owner = SSHChannel(channel, on: self)
        defer { owner.close() }
        owner.send(input)
        owner.finishInput()
        let collected = StepState((output: Data(), errors: Data()))
        return try await session.perform(timeout: timeout) {
            let (newOutput, newErrors) = (try channel.read(), try channel.read(errors: true))
            if case .data(let data) = newOutput { collected.value.output.append(data) }
            if case .data(let data) = newErrors { collected.value.errors.append(data) }
            let (output, errors) = collected.value
            guard output.count + errors.count <= 16 << 20 else {
                throw SSHError.failed("The command printed more than 16 MB.")
            }
            switch (newOutput, newErrors) {
            case (.end, _), (_, .end):
                return try channel.exitStatus().map {
                    SSHCommandResult(status: $0, output: output, errorOutput: errors)
                }
            case (nil, nil):
                return nil
            default:
                channel.session.isBusy = true
                return nil
            }
        }
    }

    /// Starts a command without a terminal. `read()` gives both of its output streams.
    package func start(_ command: String) async throws -> SSHChannel {
        SSHChannel(try await session.start(.command(command), errors: .merged), on: self)
    }

    /// Starts the login shell, or a command, on an `xterm-256color` terminal.
    package func openTerminal(columns: Int, rows: Int, command: String? = nil) async throws -> SSHChannel {
        let (program, size) = (command.map(Session.Program.command) ?? .shell, SSHChannel.size(columns, rows))
        return SSHChannel(try await session.start(program, errors: .merged, terminal: size), on: self)
    }

    package func openFiles() async throws -> SFTPSession { SFTPSession(try await SFTPClient.start(on: self)) }

    /// Listens on 127.0.0.1 and carries each connection to `host:port` as the server sees it. Port 0 takes a free one.
    package func forward(localPort: Int = 0, toHost host: String = "127.0.0.1", port: Int) async throws -> SSHForward {
        let host = try SSHLogin.validated(host: host, port: port)
        guard let localPort = UInt16(exactly: localPort) else {
            throw SSHError.invalidInput("A port is a number from 1 to 65535.")
        }
        let listener = try await session.perform(timeout: nil) { [session] in
            let listener = try Listener(port: localPort, to: .tunnel(host: host, port: port), in: session)
            session.add(listener)
            return listener
        }
        return SSHForward(listener, on: self)
    }

    /// Sends a keep-alive now, for example when the app returns from the background. If no reply comes within
    /// `timeout`, which is at least three seconds, the connection ends.
    package func check(timeout: Duration = .seconds(5)) async -> Bool {
        let heard = StepState<Int?>(nil)
        do {
            return try await session.perform(timeout: max(timeout, .seconds(3))) { [session, heartbeat] in
                if heard.value == nil {
                    (heard.value, heartbeat.wantsProbe, session.isBusy) = (session.wire.received, true, true)
                }
                return heard.value == session.wire.received ? nil : session.ending == nil
            }
        } catch {
            if error as? SSHError == .timedOut { session.close(.broken(.stoppedAnswering)) }
            return isOpen
        }
    }

    /// Waits for the end. Returns why it broke, or nil after `close()` or if the waiting task is cancelled.
    package func waitUntilClosed() async -> SSHError? {
        _ = try? await session.perform(timeout: nil) { Bool?.none }
        return if case .broken(let error) = session.ending { error } else { nil }
    }

    package func close() { session.close() }

    /// Makes any text one word of a POSIX shell command.
    package static func quote(_ word: String) -> String {
        // Escape by scalar: Swift treats a quote and a combining mark as one character, but the shell sees a quote.
        "'" + word.unicodeScalars.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'"
    }
}

package struct SSHCommandResult: Equatable, Sendable {
    /// 128 plus its number if a signal ended the command.
    package let status: Int
    package let output: Data
    package let errorOutput: Data

    package var text: String { String(decoding: output, as: UTF8.self) }
    package var errorText: String { String(decoding: errorOutput, as: UTF8.self) }
}

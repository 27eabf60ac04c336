import Foundation

#if os(iOS)
    import CSSH2
#else
    import CLibSSH2
#endif

extension Session {
    enum Program {
        case shell
        case command(String)
        case subsystem(String)

        fileprivate var request: (name: String, argument: String?) {
            switch self {
            case .shell: ("shell", nil)
            case .command(let line): ("exec", line)
            case .subsystem(let name): ("subsystem", name)
            }
        }
    }

    enum ErrorOutput { case separate, merged }

    func start(
        _ program: Program, errors: ErrorOutput, terminal: (columns: Int32, rows: Int32)? = nil
    ) async throws -> Channel {
        let (name, argument) = program.request
        if let argument, argument.utf8.contains(0) || argument.utf8.count > 30_000 {
            throw SSHError.invalidInput("A command cannot hold a null character, or more than 30,000 bytes.")
        }
        // A terminal gets a small window, because output that is already in flight still shows after Ctrl-C.
        let channel = try await open(window: terminal == nil ? 1 << 20 : 128 << 10)
        do {
            if errors == .merged {
                try await call(on: channel, "The host's output could not be read.") {
                    libssh2_channel_handle_extended_data2($0, LIBSSH2_CHANNEL_EXTENDED_DATA_MERGE)
                }
            }
            if let terminal {
                let type = "xterm-256color"
                try await call(on: channel, "The host does not allow this login a terminal.") {
                    libssh2_channel_request_pty_ex(
                        $0, type, type.byteCount, nil, 0, terminal.columns, terminal.rows, 0, 0)
                }
            }
            let subject = name == "subsystem" ? "SFTP" : name == "shell" ? "a shell" : "the command"
            try await call(on: channel, "The host refused to start \(subject).") {
                libssh2_channel_process_startup($0, name, name.byteCount, argument, argument?.byteCount ?? 0)
            }
            return channel
        } catch {
            post { channel.close() }
            throw error
        }
    }

    private func open(window: UInt32) async throws -> Channel {
        let opening = Opening(.session(window: window), in: self)
        let close: @Sendable (Channel) -> Void = { $0.close() }
        return try await perform(timeout: timeout, unclaimed: close) {
            try opening.advance().map { Channel($0, in: self) }
        }
    }

    /// One request at a time, since libssh2 takes a reply for another channel as a refusal.
    private func call(
        on channel: Channel, _ failure: String, _ function: @escaping @Sendable (OpaquePointer) -> Int32
    ) async throws {
        defer {
            post { if self.requester == ObjectIdentifier(channel) { (self.requester, self.isBusy) = (nil, true) } }
        }
        _ = try await perform(timeout: timeout) { () -> Int? in
            guard self.requester == nil || self.requester == ObjectIdentifier(channel) else { return nil }
            self.requester = ObjectIdentifier(channel)
            return try self.check(function(channel.pointer()), failure)
        }
    }
}

extension String {
    var byteCount: UInt32 { UInt32(clamping: utf8.count) }
}

/// What the steps of one request remember between their runs, all of which are on the session's thread.
final class StepState<Value>: @unchecked Sendable {
    var value: Value

    init(_ value: Value) { self.value = value }
}

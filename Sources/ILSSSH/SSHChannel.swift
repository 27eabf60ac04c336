import Foundation

/// A running command or terminal. Releasing it closes it.
package final class SSHChannel: Sendable {
    let channel: Channel
    private let connection: SSHConnection

    init(_ channel: Channel, on connection: SSHConnection) {
        self.channel = channel
        self.connection = connection
    }

    deinit { close() }

    /// The next output, or nil at its end. Throws `disconnected` if the connection broke. Unread output applies
    /// backpressure to the remote program. One task reads at a time, and a cancelled read loses nothing.
    package func read() async throws -> Data? {
        let output = try await connection.session.perform(timeout: nil) { [channel] in try channel.read() }
        return if case .data(let data) = output { data } else { nil }
    }

    /// Queues input in the order of the calls, without waiting: for keystrokes.
    package func send(_ data: Data) { post { $0.queue(data) } }

    /// Queues input and waits until it has been sent.
    package func write(_ data: Data) async throws {
        let goal = StepState<Int?>(nil)
        post { channel in
            if !channel.wantsInputEnded { goal.value = channel.sent + channel.outgoing.count + data.count }
            channel.queue(data)
        }
        _ = try await connection.session.perform(timeout: nil) { [channel] () -> Bool? in
            guard let goal = goal.value, !channel.isClosed || channel.sent >= goal else { throw Channel.closed }
            return channel.sent >= goal ? true : nil
        }
    }

    /// Ends the input after what is queued.
    package func finishInput() { post { $0.wantsInputEnded = true } }

    package func resize(columns: Int, rows: Int) { post { $0.newSize = Self.size(columns, rows) } }

    /// Waits for the program to end. Read its output first. A signal gives 128 plus its number.
    package func exitStatus() async throws -> Int {
        try await connection.session.perform(timeout: nil) { [channel] in try channel.exitStatus() }
    }

    package func close() { post { $0.close() } }

    static func size(_ columns: Int, _ rows: Int) -> (columns: Int32, rows: Int32) {
        (Int32(min(max(columns, 1), 9999)), Int32(min(max(rows, 1), 9999)))
    }

    private func post(_ change: @escaping @Sendable (Channel) -> Void) {
        connection.session.post { [channel] in change(channel) }
    }
}

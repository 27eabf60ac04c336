import HostSystem
import ILSCore
import ILSShared

/// A tmux client in control mode: it runs commands, and signals when something may have changed.
///
/// A pane's output is used only as a change signal. The first output pauses further reports, so a flood
/// of output stays inside tmux.
package final class TmuxClient: Sendable {
    /// The lines that one command printed.
    package typealias Output = [[UInt8]]

    private struct State {
        /// One for each line of commands that was sent, in order. Nil if nobody waits for the answer.
        var waiters: [CheckedContinuation<[Output], any Error>?] = []
        var pausedPanes: Set<String> = []
        var isAttached = false
        var hasExited = false
    }

    /// Both are also posted when the client exits.
    package let changes = ChangeSignal()
    let resizes = ChangeSignal()

    private let child: ChildProcess
    private let state = Locked(State())
    /// A line of commands produces any number of outputs, so a command that prints this marker is sent after it.
    private let marker = Identifier.make()

    package static func start(_ command: Command) async throws -> TmuxClient {
        let client = TmuxClient(try await ChildProcess.start(command))
        Task { await client.listen() }
        await waitUntil(within: .seconds(10)) { client.state.withLock { $0.isAttached || $0.hasExited } }
        guard client.state.withLock({ $0.isAttached }) else {
            await client.close()
            throw APIError.noTerminal
        }
        return client
    }

    private init(_ child: ChildProcess) { self.child = child }

    var hasExited: Bool { state.withLock { $0.hasExited } }

    /// Runs the commands with nothing in between. With `resuming`, any output after them is reported again.
    @discardableResult
    package func run(_ commands: [String], resuming: Bool = false) async throws -> [Output] {
        try await withCheckedThrowingContinuation { waiter in
            state.withLock { state in
                guard !state.hasExited else { return waiter.resume(throwing: APIError.noTerminal) }
                let resumed = resuming ? state.pausedPanes : []
                state.pausedPanes.subtract(resumed)
                state.waiters.append(waiter)
                send(commands + resumed.map { "refresh-client -A '\($0):continue'" })
            }
        }
    }

    package func close() async {
        child.closeInput()
        if await !waitUntil(within: .seconds(1), { hasExited }) { await child.stop() }
    }

    private func send(_ commands: [String]) {
        let lines = "\(commands.joined(separator: " ; "))\ndisplay-message -p \(marker)\n"
        child.write(Array(lines.utf8))
    }

    private func listen() async {
        var (splitter, reader) = (LineSplitter(limit: 1 << 18), ControlReader(marker: marker))
        for await case .output(let bytes) in child.events {
            for line in splitter.split(bytes) {
                // Only an output notification can be too long. It is safe to drop, since the next one
                // signals the same change.
                if case .complete(let line) = line, let news = reader.read(line) { handle(news) }
            }
        }
        let waiters = state.withLock { state in
            defer { (state.waiters, state.hasExited) = ([], true) }
            return state.waiters
        }
        for waiter in waiters { waiter?.resume(throwing: APIError.noTerminal) }
        changes.post()
        resizes.post()
    }

    private func handle(_ news: ControlReader.News) {
        switch news {
        case .answer(let result):
            state.withLock { $0.waiters.isEmpty ? nil : $0.waiters.removeFirst() }?.resume(with: result)
        case .output(let pane):
            state.withLock { state in
                guard state.pausedPanes.insert(pane).inserted else { return }
                state.waiters.append(nil)
                send(["refresh-client -A '\(pane):pause'"])
            }
            changes.post()
        case .notice(let name):
            if name == "%session-changed" { state.withLock { $0.isAttached = true } }
            if name == "%layout-change" { resizes.post() }
            if !["%pause", "%continue"].contains(name) { changes.post() }
        }
    }
}

extension APIError {
    static let noTerminal = APIError(.notFound, "There is no terminal with this id. It may have been closed.")
}

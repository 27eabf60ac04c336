import Foundation
import HostSystem
import ILSSSH
import ILSShared

/// Shows a terminal on another host in a tmux pane, by taking the place of the pane's program.
///
/// Each side is read only as fast as the other accepts data, so nothing is buffered here.
package struct RemoteBridge: Sendable {
    /// The pane's own program. It reads nothing, and keeps the pane alive for as long as this process is.
    package static let placeholder = "while kill -0 \(getpid()) 2>/dev/null; do sleep 1; done"

    private let id: String
    private let channel: SSHChannel
    private let panes: PanePool
    private let device: TerminalDevice
    private let placeholder: ProcessIdentity?

    init(_ id: String, channel: SSHChannel, panes: PanePool) async throws {
        self.id = id
        self.channel = channel
        self.panes = panes
        let values = try await panes.using(id) { try await $0.values(of: "pane_tty", "pane_pid") }
        (device, placeholder) = try await offload {
            (try TerminalDevice(path: values[0]), Int32(values[1]).flatMap(ProcessIdentity.init))
        }
    }

    /// Returns when either side has ended. If the connection ended, `explain` may give a more precise reason.
    package func run(explain: @escaping @Sendable () -> String?) async {
        let ending = Locked<TerminalEnding?>(nil)
        await untilFirstReturns(
            { await carryKeys() }, { await carrySizes() },
            {
                let result = await carryOutput()
                ending.withLock { $0 = result }
            })
        channel.close()
        device.close()
        if var ending = ending.withLock({ $0 }) {
            if ending.exitStatus == nil { ending.reason = explain() ?? ending.reason }
            try? await panes.using(id) { try await $0.note(ending) }
        }
        await offload { ProcessIdentity.end(placeholder.map { [$0] } ?? [], grace: .seconds(1)) }
    }

    private func carryKeys() async {
        while let bytes = await device.read() {
            // A failure is ignored here, since the output side reports it.
            try? await channel.write(Data(bytes))
        }
    }

    private func carryOutput() async -> TerminalEnding? {
        do {
            while let data = try await channel.read() {
                guard await device.write(Array(data)) else { return nil }
            }
            return TerminalEnding(exitStatus: try await channel.exitStatus())
        } catch {
            return TerminalEnding(reason: (error as? SSHError)?.errorDescription ?? "The connection has ended.")
        }
    }

    /// Forwards size changes. It attaches a new control client if the user detaches this one from their terminal.
    private func carrySizes() async {
        repeat {
            try? await panes.using(id) { pane in
                var resizes = pane.client.resizes.listen().makeAsyncIterator()
                repeat {
                    let size = try await pane.values(of: "pane_width", "pane_height").compactMap { Int($0) }
                    if size.count == 2 { channel.resize(columns: size[0], rows: size[1]) }
                } while await resizes.next() != nil
            }
        } while (try? await Task.sleep(for: .seconds(1))) != nil
    }
}

import HostSystem

/// Records the server's child processes in `state.db`, so that the next server can end them after a crash.
package struct ChildProcesses: Sendable {
    let database: StateDatabase

    /// `family` is the child and its descendants. It does not wait for the disk.
    package func record(_ family: [ProcessIdentity], of pid: Int32) {
        database.enqueue("REPLACE INTO child_processes VALUES (?, ?)", [Int(pid), JSONColumn(family)])
    }

    package func forget(_ pid: Int32) { database.enqueue("DELETE FROM child_processes WHERE pid = ?", [Int(pid)]) }

    /// Runs a program, recorded, until it exits or the task is cancelled.
    package func run(
        _ command: Command, input: [UInt8] = [], closesInput: Bool = false,
        isolation: isolated (any Actor)? = #isolation,
        started: (_ pid: Int32) -> Void = { _ in }, receive: ([UInt8], ChildProcess) async -> Void
    ) async throws -> ChildProcess.Exit {
        let child = try await ChildProcess.start(command)
        started(child.pid)
        child.write(input)
        if closesInput { child.closeInput() }
        defer { forget(child.pid) }
        for await event in child.events {
            switch event {
            case .output(let bytes): await receive(bytes, child)
            case .familyChanged(let family): record(family, of: child.pid)
            case .exited(let exit): return exit
            }
        }
        await child.stop()
        throw CancellationError()
    }

    /// Ends the processes that an earlier run of the server left behind.
    func endLeftovers() async throws {
        let families: [[ProcessIdentity]] = try await database.query("SELECT family_json FROM child_processes") {
            try $0.json(0)
        }
        await offload { ProcessIdentity.end(Array(families.joined()), grace: .seconds(2)) }
        try await database.execute("DELETE FROM child_processes")
    }
}

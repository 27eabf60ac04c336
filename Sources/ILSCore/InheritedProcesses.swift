import HostSystem

/// The chat processes that earlier runs of the server started. They are ILS's own, although they are not its children.
package struct InheritedProcesses: Sendable {
    private let leaders: [ProcessIdentity]

    package init(in database: StateDatabase) async throws {
        leaders = try await database.query("SELECT handle_json FROM chat_processes") {
            (try? $0.json(0) as DurableProcess.Handle)?.leader
        }.compactMap(\.self)
    }

    /// Those that still run, with their descendants. Blocks the calling thread.
    package var all: [ProcessIdentity] { leaders.filter(\.isRunning).flatMap { [$0] + $0.descendants } }
}

import HostSystem

/// `ILS_HOME`: the folder in which ILS keeps its own files, closed to other users.
package struct DataFolder: Sendable {
    package let path: String

    /// Creates the folder if needed. Blocks the calling thread.
    package init(creating path: String) throws {
        try Files.makePrivateFolder(path)
        self.path = try Files.resolve(path)
        // On a full or read-only disk, `ils doctor` must still get far enough to say so.
        try? Files.makePrivateFolder(emptyFolder)
    }

    /// For a command that must leave no trace if the folder is gone.
    package init(existing path: String) { self.path = path }

    package var configFile: String { "\(path)/config.json" }
    package var logFile: String { "\(path)/server.log" }
    package var lockFile: String { "\(path)/server.lock" }
    package var socket: String { "\(path)/ils.sock" }
    package var indexDatabase: String { "\(path)/index.db" }
    package var usageDatabase: String { "\(path)/usage.db" }
    /// The working directory for programs that belong to no project.
    package var emptyFolder: String { "\(path)/empty" }
    /// The only name here that starts with an "a", which is how `SessionLimits` leaves it open to Claude's tools.
    package var attachments: String { "\(path)/attachments" }
    /// Copies of the files that an undo has overwritten, or that went with a worktree.
    package var rewoundFiles: String { "\(path)/rewound" }
    /// A git object store for each repository or folder in which Claude has worked.
    package var snapshots: String { "\(path)/snapshots" }
    /// A folder for each chat process, with its input and output.
    package var processes: String { "\(path)/processes" }
    /// Emptied at every start.
    package var scratch: String { "\(path)/scratch" }
    package var keptTranscripts: String { "\(path)/kept" }
    package var removedSkills: String { "\(path)/removed" }
    package var knownHosts: String { "\(path)/known-hosts.json" }
    package var tunnelToken: String { "\(path)/tunnel-token" }
    /// ILS's own certificate chain and its keys.
    package var certificates: String { "\(path)/certificates" }
    /// The variables of the shell that installed the service, which may be secrets.
    package var serviceEnvironment: String { "\(path)/service-environment.json" }
    package var stateDatabase: String { "\(path)/state.db" }

    /// Passes `work` an unused temporary path, and removes whatever is at that path afterwards.
    package func withScratchPath<Value>(_ work: (String) async throws -> Value) async throws -> Value {
        let path = "\(scratch)/\(Identifier.make())"
        try await offload { try Files.makePrivateFolder(scratch) }
        defer { Task { await offload { Files.discard(path) } } }
        return try await work(path)
    }
}

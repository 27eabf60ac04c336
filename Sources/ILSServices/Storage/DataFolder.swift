import HostSystem

/// `ILS_HOME`: the folder in which ILS keeps its own files, closed to other users.
package struct DataFolder: Sendable {
    package let path: String

    /// Creates it if need be. It blocks.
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
    var indexDatabase: String { "\(path)/index.db" }
    /// Where programs run that have nothing to do with a project.
    var emptyFolder: String { "\(path)/empty" }
    /// The only name here that starts with an "a", which is how `SessionLimits` leaves it open to Claude's tools.
    var attachments: String { "\(path)/attachments" }
    var rewoundFiles: String { "\(path)/rewound" }
    /// Emptied at every start.
    var scratch: String { "\(path)/scratch" }
    var keptTranscripts: String { "\(path)/kept" }
    var removedSkills: String { "\(path)/removed" }
    var knownHosts: String { "\(path)/known-hosts.json" }
    var tunnelToken: String { "\(path)/tunnel-token" }
    var stateDatabase: String { "\(path)/state.db" }

    /// Lends a path at which nothing is yet, and removes what is there afterwards.
    func withScratchPath<Value>(_ work: (String) async throws -> Value) async throws -> Value {
        let path = "\(scratch)/\(Identifier.make())"
        try await offload { try Files.makePrivateFolder(scratch) }
        defer { Task { await offload { Files.discard(path) } } }
        return try await work(path)
    }
}

import Foundation
import HostSystem
import ILSShared

extension ClaudeProgram {
    /// One MCP server to start by itself. The entry goes through `scratchFile`, since others can read a command line.
    package struct LoneServer: Sendable {
        let name: String
        let entry: JSONNode
        let isManaged: Bool
        let place: Place
        let scratchFile: String

        package init(_ name: String, entry: JSONNode, isManaged: Bool, in place: Place, scratchFile: String) {
            (self.name, self.entry, self.isManaged) = (name, entry, isManaged)
            (self.place, self.scratchFile) = (place, scratchFile)
        }
    }

    /// What `check` returns for a server that wants a login.
    package static let serverWantsLogin = "The server wants a login."

    /// Connects to this one server as a chat would, and returns what went wrong, or nil.
    ///
    /// `claude mcp get` cannot do it: it skips servers that await approval or trust, and picks the scope itself.
    package func check(_ server: LoneServer) async throws -> String? {
        let (process, failure) = try await connect(to: server)
        await process.stop()
        return failure
    }

    /// The caller must end the login.
    package func logIn(to server: LoneServer, redirect: String?) async throws -> ServerLogin {
        let process = try await connect(to: server).process
        do {
            return try await ServerLogin(to: server.name, redirect: redirect, in: process)
        } catch {
            await process.stop()
            throw error
        }
    }

    private func connect(to server: LoneServer) async throws -> (process: ClaudeProcess, failure: String?) {
        let config = JSONNode.object([("mcpServers", .object([(server.name, server.entry)]))])
        try await offload { try Files.put(Array(config.oneLine.utf8), at: server.scratchFile) }
        // A managed server is loaded from its own file, which `--bare` would leave out.
        let isBare = server.isManaged ? false : try await hasManagedHooks(in: server.place)
        let process = try await startProbe(
            server.place, isBare: isBare, arguments: server.isManaged ? [] : ["--mcp-config=\(server.scratchFile)"],
            startingManaged: server.name)
        do {
            return (process, try await Self.outcome(ofStarting: server.name, entry: server.entry, in: process))
        } catch {
            await process.stop()
            throw error
        }
    }

    /// The names among these entries that Claude Code accepts. They are all disabled, in a temporary configuration in
    /// `scratchFolder`, so none starts. `policy` has the settings that allow and deny servers.
    package func acceptedServers(
        among entries: JSONNode, areFromProjectFile: Bool, policy: JSONNode, scratchFolder: String
    ) async throws -> Set<String> {
        let folder = "\(scratchFolder)/project"
        try await offload {
            try Files.makePrivateFolder(folder)
            let names = (entries.members + ManagedServers.entries).map { JSONNode.string($0.key) }
            let project = JSONNode.object([(MCPState.disabledKey, .array(names))])
            let state = JSONNode.object([
                ("mcpServers", areFromProjectFile ? nil : entries),
                ("projects", .object([(ProjectFolder(folder, home: "/").root, project)])),
            ])
            let servers = JSONNode.object([("mcpServers", areFromProjectFile ? entries : .object())])
            for (name, json) in [(".claude.json", state), ("settings.json", policy), ("project/.mcp.json", servers)] {
                try Files.put(Array(json.oneLine.utf8), at: "\(scratchFolder)/\(name)")
            }
        }
        let list = withSetup(in: scratchFolder).command(["mcp", "list", "--json"], in: folder)
        let (output, exit) = try await list.run(timeout: .seconds(15))
        guard exit.status == 0 else { throw Failure(description: "`claude mcp list` \(exit.summary)") }
        return Set(output.split(separator: "\n").compactMap { Fields(json: Array($0.utf8))?.string("name") })
    }

    private static func outcome(ofStarting name: String, entry: JSONNode, in process: ClaudeProcess) async throws
        -> String?
    {
        let deadline = ContinuousClock.now + .seconds(35)
        while ContinuousClock.now < deadline {
            let servers = try await process.ask(["subtype": "mcp_status"])["mcpServers"]?.array
            guard let server = servers?.first(where: { $0["name"]?.string == name }) else {
                return "Claude Code does not load this server. Its entry is invalid, or it is switched off."
            }
            if server["status"]?.string != "pending" { return Self.failure(of: server, entry: entry) }
            try await Task.sleep(for: .milliseconds(50))
        }
        return "The server did not answer in 35 s."
    }

    private static func failure(of server: JSONValue, entry: JSONNode) -> String? {
        switch (server["status"]?.string, server["error"]?.string) {
        case ("connected", _): nil
        case ("needs-auth", _): serverWantsLogin
        case ("disabled", _): "The server is switched off in this project."
        case (_, "Connection closed"): "The server ended before it answered. Check its arguments and variables."
        // The CLI's own sentence names the transport instead of the program.
        case (_, let error?) where error.hasPrefix("Executable not found"):
            "The program \(entry["command"]?.string ?? "") was not found on the server’s PATH."
        case (_, let error?) where error.contains("posix_spawn"):
            startFailure(of: entry["command"]?.string ?? "", error: error)
        case (_, let error): error ?? "Claude Code could not connect."
        }
    }

    private static func startFailure(of program: String, error: String) -> String {
        if error.hasPrefix("ENOENT") { return "There is no program \(program) on the server." }
        return "The program \(program) cannot be started. \(error.components(separatedBy: ", posix_spawn")[0])."
    }
}

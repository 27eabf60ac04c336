import Foundation
import HostSystem
import ILSShared

extension ClaudeProgram {
    /// Connects to this one server as a chat would, and returns what went wrong, or nil.
    ///
    /// `claude mcp get` cannot do it: it skips servers that await approval or trust, and picks the scope itself.
    /// The entry goes through `scratchFile`, since other users can read a command line.
    package func checkServer(
        _ name: String, entry: JSONNode, in folder: String, scratchFile: String
    ) async throws -> String? {
        let config = JSONNode.object([("mcpServers", .object([(name, entry)]))])
        try await offload { try Files.put(Array(config.oneLine.utf8), at: scratchFile) }
        let process = try await startQuietChat(["--mcp-config=\(scratchFile)"], in: folder)
        defer { Task { await process.stop() } }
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
        case ("needs-auth", _): "The server wants a login. Run `/mcp` in Claude Code on the server."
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

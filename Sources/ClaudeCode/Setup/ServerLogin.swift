import ILSShared

/// A `claude` that waits for the user to log in to an MCP server. It alone sees and stores the tokens.
package struct ServerLogin: Sendable {
    package let url: String
    /// The secret by which the provider's answer names this login.
    package let state: String
    /// False if the provider has refused our address, so that the browser will end at `localhost`.
    package let usesRedirect: Bool
    private let process: ClaudeProcess
    private let name: String

    init(to name: String, redirect: String?, in process: ClaudeProcess) async throws {
        var request: [String: JSONValue] = ["subtype": "mcp_authenticate", "serverName": .string(name)]
        request["redirectUri"] = redirect.map(JSONValue.string)
        let reply = try await process.ask(.object(request), seconds: 60)
        guard let url = reply["authUrl"]?.string, let state = reply["state"]?.string else {
            throw ClaudeProgram.Failure(description: "The server asks for no login.")
        }
        (self.url, self.state, self.process, self.name) = (url, state, process, name)
        usesRedirect = reply["redirectScheme"] == "custom"
    }

    package func finish(callbackURL: String) async throws {
        try await process.ask(
            ["subtype": "mcp_oauth_callback_url", "serverName": .string(name), "callbackUrl": .string(callbackURL)],
            seconds: 60)
    }

    package func end() async { await process.stop() }
}

extension ClaudeProcess {
    package func reconnect(server name: String) { tell(["subtype": "mcp_reconnect", "serverName": .string(name)]) }
}

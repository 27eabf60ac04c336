import ILSShared

/// These fail with `SERVICE_UNAVAILABLE` if the server has no tmux.
extension ILSClient {
    /// Oldest first.
    package func terminals() async throws -> Page<TerminalInfo> { try await call(Routes.terminals) }

    package func createTerminal(_ request: NewTerminal = NewTerminal()) async throws -> TerminalInfo {
        try await call(Routes.createTerminal, body: request)
    }

    /// Closes a terminal, and sends a hang-up to the program that runs in it.
    package func deleteTerminal(_ id: String) async throws { _ = try await call(Routes.deleteTerminal, id: id) }

    /// The text is raw keystrokes: Enter is `\r`, and Ctrl-C is `\u{3}`.
    package func type(_ text: String, inTerminal id: String) async throws {
        _ = try await call(Routes.terminalInput, id: id, body: Keystrokes(text: text))
    }

    /// Returns the screen, preceded by up to `scrollback` lines of scrollback.
    package func screen(ofTerminal id: String, scrollback: Int = 0) async throws -> TerminalScreen {
        try await call(Routes.terminalScreen, id: id, query: ["scrollback": scrollback])
    }
}

/// SSH logins that the server makes to other hosts.
extension ILSClient {
    /// A new host fails with `HOST_KEY_UNKNOWN`. Show the error's `hostKey`, and repeat the request with it.
    package func connectSSH(_ request: SSHConnectRequest) async throws -> RemoteLogin {
        try await patient.call(Routes.connectSSH, body: request)
    }

    /// Without an id, it ends every login that this device made.
    package func disconnectSSH(_ sessionId: String? = nil) async throws {
        _ = try await call(Routes.disconnectSSH, body: DisconnectRequest(sessionId: sessionId))
    }

    package func remoteLogins() async throws -> Page<RemoteLogin> { try await call(Routes.remoteLogins) }

    /// Lists the hosts whose keys are pinned, most recently used first.
    package func knownHosts(page: Int = 1, limit: Int = 50) async throws -> Page<KnownHost> {
        try await call(Routes.knownHosts, query: ["page": page, "limit": limit])
    }

    /// Deletes a host's pinned key, so that the user must confirm its key again at the next login.
    package func forgetHost(_ id: String) async throws { _ = try await call(Routes.forgetHost, id: id) }
}

import ClaudeCode
import HostSystem
import ILSAccess
import ILSChat
import ILSCore
import ILSHistory
import ILSPresentation
import ILSShared

/// Terminals, and the SSH logins that some of them run on. Nothing is started until one is asked for.
package struct TerminalServices: Sendable {
    package static let limit = 20
    package static let scrollbackLimit = TmuxServer.scrollbackLimit

    package let panes: PanePool
    package let logins: RemoteLogins

    private let tmux: TmuxServer
    private let claude: ClaudeService
    private let externalSessions: ExternalSessions
    private let trust: TrustService
    private let devices: DeviceService
    private let sessions: SessionService
    private let folders: FolderBrowser
    /// Serializes starts, so that the terminal limit is exact and no session is resumed twice.
    private let starting = AsyncLock()

    package init(
        folder: DataFolder, settings: ServiceSettings, claude: ClaudeService, externalSessions: ExternalSessions,
        trust: TrustService, sessions: SessionService, folders: FolderBrowser, devices: DeviceService
    ) async {
        tmux = TmuxServer(folder: folder, settings: settings)
        panes = PanePool(tmux: tmux)
        logins = RemoteLogins(hosts: KnownHosts(path: folder.knownHosts), devices: devices)
        self.claude = claude
        self.externalSessions = externalSessions
        self.trust = trust
        self.devices = devices
        self.sessions = sessions
        self.folders = folders
        await tmux.endLeftoverClients()
    }

    package func all() async throws -> [TerminalInfo] { try await tmux.terminals() }

    /// Throws what keeps terminals from working on this server.
    package func checkAvailable() async throws { try await tmux.checkedCommand() }

    package func start(_ request: NewTerminal, for device: Device) async throws -> TerminalInfo {
        let size = try GridSize(cols: request.cols ?? 80, rows: request.rows ?? 24)
        let kinds = [request.path, request.sessionId, request.sshSessionId].count { $0 != nil }
        guard kinds + (request.logsIn == true ? 1 : 0) <= 1 else {
            throw APIError(.validation, "Give only one of path, sessionId, sshSessionId and logsIn.")
        }
        if let login = request.sshSessionId { return try await startRemote(on: login, size: size) }
        return try await starting.withLock {
            // The device may have been revoked while its request was in progress.
            guard try await devices.all().contains(where: { $0.id == device.id }) else {
                throw APIError(.unauthorized, "This device is not paired.")
            }
            if let session = request.sessionId { return try await resume(session, size: size, for: device) }
            if request.logsIn == true { return try await logIn(size: size, for: device) }
            let path = try await folders.resolve(request.path)
            let title = path == (try? await folders.resolve(nil)) ? "~" : Folder(path: path).name
            try await checkRoom()
            return try await launch(
                TerminalMetadata(title: title, path: path, deviceID: device.id), size: size, program: #""$SHELL" -l"#)
        }
    }

    /// Hangs up on whatever runs in it.
    package func close(_ id: String) async throws {
        let id = try Identifier.parse(id, as: "terminal id")
        guard try await all().contains(where: { $0.id == id }) else { throw APIError.noTerminal }
        try await tmux.kill(id)
    }

    package func closeThoseOfRevokedDevices() async throws {
        try await starting.withLock {
            for id in try await tmux.terminals(notOpenedBy: Set(devices.all().map(\.id))) { try await tmux.kill(id) }
        }
    }

    /// Local terminals go on running.
    package func close() async {
        await logins.close()
        await panes.close()
    }

    private func checkRoom() async throws {
        try await checkAvailable()
        guard try await all().count < Self.limit else {
            throw APIError(.conflict, "The limit of \(Self.limit) terminals is reached. Close one first.")
        }
    }

    private func logIn(size: GridSize, for device: Device) async throws -> TerminalInfo {
        let (home, program) = (try await folders.resolve(nil), try await claude.program())
        try await checkRoom()
        return try await launch(
            TerminalMetadata(title: "Claude Code login", path: home, deviceID: device.id), size: size,
            program: #""$@""#, arguments: program.loginDialog)
    }

    /// Returns the terminal that already has the session, if there is one.
    private func resume(_ id: String, size: GridSize, for device: Device) async throws -> TerminalInfo {
        let session = try await sessions.session(id)
        if let open = try await all().first(where: { $0.sessionId == session.id && $0.ending == nil }) { return open }
        guard session.claudeSessionId != nil else {
            throw APIError(.conflict, "This session has no messages yet, so there is nothing to resume.")
        }
        let (path, program) = (try await folders.resolve(session.projectPath), try await claude.program())
        try await trust.require(path)
        try await checkRoom()
        if let holder = await externalSessions.holders(of: session.claudeSessionId ?? "").first {
            throw APIError(
                .sessionLive,
                "Another Claude Code (process \(holder.process.pid)) has this session open. Take it over first.")
        }
        let released = try await sessions.release(session.id)
        let mode =
            (try? tmux.settings.checkAllowed(released.permissionMode)) == nil ? .default : released.permissionMode
        return try await launch(
            TerminalMetadata(title: session.title, path: path, sessionID: session.id, deviceID: device.id), size: size,
            program: #"env "$@""#,
            arguments: ["PATH=\(program.environment["PATH"] ?? "/usr/bin:/bin")"]
                + program.interface(resuming: released.claudeSessionId ?? "", in: mode))
    }

    /// `program` is shell code, which gets the arguments as `$@`.
    private func launch(_ note: TerminalMetadata, size: GridSize, program: String, arguments: [String] = [])
        async throws
        -> TerminalInfo
    {
        let id = Identifier.make()
        // The script changes folder itself, since tmux would expand formats in a path. With TMUX unset, a `tmux` typed
        // here reaches the user's own server.
        let script = #"unset TMUX TMUX_PANE; cd "$1" && unset OLDPWD && shift && exec \#(program)"#
        try await tmux.start(id, size: size, note: note, script: script, arguments: [note.path ?? "/"] + arguments)
        return tmux.info(of: id, note: note)
    }

    private func startRemote(on loginID: String, size: GridSize) async throws -> TerminalInfo {
        let (login, channel) = try await logins.openTerminal(on: loginID, size: size)
        let id = Identifier.make()
        let note = TerminalMetadata(title: login.title, loginID: login.sessionId)
        try await starting.withLock {
            try await checkRoom()
            try await tmux.start(id, size: size, note: note, script: RemoteBridge.placeholder, arguments: [])
        }
        do {
            let bridge = try await RemoteBridge(id, channel: channel, panes: panes)
            await logins.run(bridge, on: login.sessionId)
        } catch {
            try? await tmux.kill(id)
            throw error
        }
        return tmux.info(of: id, note: note)
    }
}

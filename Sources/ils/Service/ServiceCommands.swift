import ClaudeCode
import HostSystem

/// `ils service install`, `uninstall` and `status`.
struct ServiceCommands {
    let user: UserEnvironment

    /// A service gets none of the shell's environment, so these are written into its definition.
    private static let keptVariables: Set = [
        "HOME", "PATH", "SHELL", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "PORT", "CLAUDE_CONFIG_DIR", "XDG_CONFIG_HOME",
    ]
    /// These may hold secrets, and other programs can read a service's definition, so they are left out.
    private static let withheldPrefixes = ClaudeHome.loginVariablePrefixes + ["GITHUB_TOKEN"]

    private var manager: any ServiceManager { ServiceHost(home: user.home, environment: user.variables).manager }
    private var control: ControlChannel { ControlChannel(in: user.data) }

    func install(with flags: ServerOptions) async throws {
        // A mistake in the file would otherwise show only as a service that keeps failing.
        _ = try user.serverOptions(given: flags)
        if try await control.ask(.address) != nil, await !manager.isRunning() {
            throw Failure("ILS is already running by hand. Stop it, then run this again.")
        }
        let service = try definition(for: flags)
        let before = try Files.contents(of: manager.file, limit: 1 << 20)
        try Files.put(Array(manager.text(of: service).utf8), at: manager.file)
        let warning: String?
        do {
            warning = try await manager.start(service)
        } catch {
            try Files.put(before, at: manager.file)
            throw error
        }
        guard let address = await addressOnceUp() else {
            throw Failure("The service is installed, but ILS did not start. \(manager.logAdvice(for: service))")
        }
        let lines = ["ILS is running at \(address), and starts by itself from now on.", "Wrote \(manager.file)."]
        let notes = [warning, withheldWarning, manager.logAdvice(for: service), "To add a device, run `ils pair`."]
        Terminal.say((lines + notes.compactMap(\.self)).joined(separator: "\n"))
    }

    func uninstall() async throws {
        guard Files.exists(manager.file) else { return Terminal.say("The service is not installed.") }
        try await manager.stop()
        try Files.put(nil, at: manager.file)
        // If a server that was started by hand has the lock, the chat processes are its own.
        if try await Files.lockUntilExit(user.data.lockFile, within: .seconds(2)) {
            try await StopCommand(user: user).endLeftProcesses()
        }
        Terminal.say("The service is stopped and removed. Your data stays in \(user.data.path).")
    }

    func status() async throws {
        guard Files.exists(manager.file) else {
            throw Failure("The service is not installed. `ils service install` sets it up.")
        }
        guard await manager.isRunning(), let address = try await control.ask(.address) else {
            let advice = manager.logAdvice(for: try definition(for: ServerOptions()))
            throw Failure("The service is installed, but ILS is not running. \(advice)")
        }
        Terminal.say("The service is running, at \(address). It is defined in \(manager.file).")
    }

    private func definition(for flags: ServerOptions) throws -> ServiceDefinition {
        let claudeHome = ClaudeHome(home: user.home, environment: user.variables)
        return ServiceDefinition(
            commandLine: [try OwnProgram.path(searching: user.variables.searchFolders), "serve"]
                + (try flags.asArguments()),
            environment: try environment(), logFile: user.data.logFile, needsKeychain: !claudeHome.hasLoginFile)
    }

    private func environment() throws -> [String: String] {
        var kept = user.variables.filter { Self.keptVariables.contains($0.key) || $0.key.hasPrefix("ILS_") }
        // The service starts in another folder, where relative paths would mean something else.
        kept["ILS_HOME"] = user.data.path
        let locator = ClaudeLocator(home: user.home, environment: user.variables)
        guard let claude = locator.locate() else { throw Failure(ClaudeAdvice.notFound(override: locator.override)) }
        // Without an override, `claude` is searched for at each start, so it may move.
        if locator.override != nil { kept["ILS_CLAUDE"] = claude.path }
        return kept
    }

    private var withheldWarning: String? {
        let names = user.variables.keys.filter { name in Self.withheldPrefixes.contains(where: name.hasPrefix) }
        guard !names.isEmpty else { return nil }
        return "The service does not get \(names.sorted().joined(separator: ", ")) from this shell. Claude Code’s "
            + "variables can stand under \"env\" in its settings.json, and a GitHub token in ILS’s Settings."
    }

    private func addressOnceUp() async -> String? {
        var address: String?
        await waitUntil(within: .seconds(15)) {
            address = try? await control.ask(.address)
            return address != nil
        }
        return address
    }
}

extension ServerOptions {
    /// These options as flags, with absolute paths so that they work from any folder.
    fileprivate func asArguments() throws -> [String] {
        let values = [
            ("host", host), ("port", port.map(String.init)),
            ("tls-cert", try tlsCert.map(Files.absolute)), ("tls-key", try tlsKey.map(Files.absolute)),
        ]
        let switches = [("lan", lan), ("tunnel", tunnel), ("allow-bypass", allowBypass)]
        return values.compactMap { name, value in value.map { "--\(name)=\($0)" } }
            + switches.filter { $0.1 == true }.map { "--\($0.0)" }
    }
}

extension Files {
    /// Symbolic links are not resolved, since renewing a certificate often retargets one. Throws if the
    /// file is missing.
    fileprivate static func absolute(_ path: String) throws -> String {
        _ = try resolve(path)
        return path.hasPrefix("/") ? path : "\(try resolve("."))/\(path)"
    }
}

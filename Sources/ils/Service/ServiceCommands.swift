import ClaudeCode
import HostSystem
import ILSShared

/// `ils service install`, `uninstall` and `status`.
struct ServiceCommands {
    let user: UserEnvironment

    private var manager: any ServiceManager { ServiceHost(home: user.home, environment: user.variables).manager }
    private var control: ControlChannel { ControlChannel(in: user.data) }

    /// Whether `install` could work, and has not been run yet.
    func canBeOffered() async -> Bool { Files.exists(manager.file) ? false : await manager.isAvailable() }

    func install(with flags: ServerOptions) async throws {
        // A mistake in the file would otherwise show only as a service that keeps failing.
        _ = try user.serverOptions(given: flags).encryption()
        if try await control.ask(.address) != nil, await !manager.isRunning() {
            throw Failure("ILS is already running by hand. Stop it, then run this again.")
        }
        let (service, environment) = (try definition(for: flags), try environment())
        let before = try [manager.file, environment.file].map { ($0, try Files.contents(of: $0, limit: 1 << 22)) }
        try Files.replace(environment.file, with: environment.fileContents)
        try Files.put(Array(manager.text(of: service).utf8), at: manager.file)
        let warning: String?
        do {
            warning = try await manager.start(service)
        } catch {
            for (path, contents) in before { try Files.put(contents, at: path) }
            throw error
        }
        guard let address = await addressOnceUp() else {
            throw Failure("The service is installed, but ILS did not start. \(manager.logAdvice(for: service))")
        }
        let lines = ["ILS is running at \(address), and starts by itself from now on.", "Wrote \(manager.file)."]
        let kept = "It has this shell’s variables, from the private file \(environment.file)."
        let notes = [kept, warning, manager.logAdvice(for: service)]
        Terminal.say((lines + notes.compactMap(\.self)).joined(separator: "\n"))
        // The service has permissions of its own on a Mac, and its dialogs must come up while the user is here.
        let checks: [Diagnosis] = try await control.value(for: .permissionChecks) ?? []
        for check in checks where check.status != .ok { Terminal.say("\(check.detail) \(check.advice ?? "")") }
        Terminal.say("To add a device, run `ils pair`.")
    }

    func uninstall() async throws {
        guard Files.exists(manager.file) else { return Terminal.say("The service is not installed.") }
        try await manager.stop()
        for path in [manager.file, user.data.serviceEnvironment] { try Files.put(nil, at: path) }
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
            environment: try environment().forDefinition, logFile: user.data.logFile,
            needsKeychain: !claudeHome.hasLoginFile)
    }

    private func environment() throws -> ServiceEnvironment {
        var kept = user.variables
        // The service starts in another folder, where relative paths would mean something else.
        kept["ILS_HOME"] = user.data.path
        let locator = ClaudeLocator(home: user.home, environment: user.variables)
        guard let claude = locator.locate() else { throw Failure(ClaudeAdvice.notFound(override: locator.override)) }
        // Without an override, `claude` is searched for at each start, so it may move.
        if locator.override != nil { kept["ILS_CLAUDE"] = claude.path }
        return try ServiceEnvironment(keeping: kept, in: user.data.serviceEnvironment)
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
        let switches = [
            ("lan", lan), ("tunnel", tunnel), ("allow-bypass", allowBypass), ("allow-plain-http", allowPlainHTTP),
        ]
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

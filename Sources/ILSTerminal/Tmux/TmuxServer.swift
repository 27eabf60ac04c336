import Foundation
import HostSystem
import ILSCore
import ILSShared

/// ILS's own tmux server, which reads no configuration of the user's. Each terminal is one of its sessions.
///
/// It starts with the first terminal and exits with the last, and is no child of ours.
package struct TmuxServer: Sendable {
    package static let scrollbackLimit = 5000

    /// Relative to the data folder, since a socket's path is limited to about 100 bytes.
    private static let socket = "tmux.sock"
    /// The terminal type of ILS's control clients, which distinguishes them from the user's clients.
    private static let clientName = "ils-control"
    private static let options = [
        "default-terminal": "tmux-256color", "history-limit": "\(scrollbackLimit)", "escape-time": "10",
        "status-left": "ILS ",
    ]

    package let folder: DataFolder
    package let settings: ServiceSettings

    /// Starts a session whose pane stays when its program has ended. The program is the rest of `sh -c`'s arguments.
    package func start(_ id: String, size: GridSize, note: TerminalMetadata, script: String, arguments: [String])
        async throws
    {
        let environment = try await checkedCommand().environment
        // A server that an earlier run started would otherwise pass on that run's environment.
        let names = environment.keys.filter { $0.allSatisfy { $0.isLetter || $0.isNumber || $0 == "_" } }
        let options = Self.options.merging(["update-environment": names.joined(separator: " ")]) { $1 }
        let target = "=\(id):"
        let commands =
            options.map { ["set-option", "-g", $0, $1] } + [
                ["set-option", "-gq", "remain-on-exit-format", ""],
                ["new-session", "-d", "-s", id, "-x", "\(size.cols)", "-y", "\(size.rows)", "-c", "#{HOME}"]
                    + ["/bin/sh", "-c", script, "sh"] + arguments,
                ["set-option", "-p", "-t", target, "remain-on-exit", "on"],
                ["set-option", "-t", target, "@ils", TmuxValue.encode(note)],
                // A control client is notified of a rename but not of a program's exit, so the exit triggers a rename.
                ["set-hook", "-p", "-t", target, "pane-died", "rename-window ended"],
                // The session's name is the terminal's id, so a rename by the user is reverted.
                ["set-hook", "-t", target, "session-renamed", "rename-session \(id)"],
            ]
        // Retry once: a tmux server that is exiting with its last session rejects new clients.
        let starter = try await ServiceScope.wrap(command(commands))
        if (try? await run(starter)) == nil { try await run(starter) }
    }

    /// Oldest first.
    package func terminals() async throws -> [TerminalInfo] {
        guard await hasSocket else { return [] }
        let format = "#{session_name},#{@ils},\(PaneEnding.format)"
        let listing = try await command([["list-sessions", "-F", format]]).run(timeout: .seconds(10))
        // Its socket stays behind when the server exits.
        let isGone = ["no server running", "server exited", "lost server"].contains { listing.exit.errors.contains($0) }
        guard listing.exit.status == 0 || isGone else { throw Self.failure(listing.exit) }
        return listing.output.split(separator: "\n").compactMap(terminal).sorted { $0.createdAt < $1.createdAt }
    }

    /// The ids of the terminals that were opened by a device that is not among these.
    package func terminals(notOpenedBy deviceIDs: Set<String>) async throws -> [String] {
        guard await hasSocket else { return [] }
        let listing = try await command([["list-sessions", "-F", "#{session_name},#{@ils}"]]).run(timeout: .seconds(10))
        return listing.output.split(separator: "\n").compactMap { line in
            let fields = line.split(separator: ",")
            guard fields.count == 2, let note: TerminalMetadata = TmuxValue.decode(fields[1]), let owner = note.deviceID
            else { return nil }
            return deviceIDs.contains(owner) ? nil : String(fields[0])
        }
    }

    func kill(_ id: String) async throws { try await run(command([["kill-session", "-t", "=\(id)"]])) }

    package func attach(to id: String) async throws -> TmuxClient {
        var command = try await command([["-C", "attach-session", "-E", "-t", "=\(id)"]])
        command.environment["TERM"] = Self.clientName
        return try await TmuxClient.start(command)
    }

    /// Ends the control clients left by a crash of ILS. One with unread output never exits, and blocks
    /// its pane's program.
    func endLeftoverClients() async {
        guard await hasSocket else { return }
        let listing = try? await command([["list-clients", "-F", "#{client_termname} #{client_pid}"]])
            .run(timeout: .seconds(2)).output
        let pids = (listing ?? "").split(separator: "\n").filter { $0.hasPrefix("\(Self.clientName) ") }
            .compactMap { Int32($0.dropFirst(Self.clientName.count + 1)) }
        await offload { ProcessIdentity.end(pids.compactMap(ProcessIdentity.init), grace: .milliseconds(100)) }
    }

    func info(of id: String, note: TerminalMetadata) -> TerminalInfo {
        var info = TerminalInfo(id: id, title: note.title, createdAt: note.createdAt, attachCommand: attachCommand(id))
        info.path = note.path
        info.sessionId = note.sessionID
        info.sshSessionId = note.loginID
        return info
    }

    /// Throws a sentence that says what to install.
    @discardableResult
    func checkedCommand() async throws -> Command {
        let command = try await command([["-V"]])
        let version = try await command.run(timeout: .seconds(10)).output
        // In 3.2a, one pane's exit can take the whole server down.
        guard TmuxVersion(version).isAtLeast(3, 3) else {
            let found = version.trimmingCharacters(in: .whitespacesAndNewlines)
            throw APIError(.unavailable, "Terminals need tmux 3.3 or later, and the server has \(found).")
        }
        return command
    }

    private var hasSocket: Bool {
        get async { await offload { Files.info("\(folder.path)/\(Self.socket)") != nil } }
    }

    private func terminal(from line: Substring) -> TerminalInfo? {
        let fields = line.split(separator: ",", omittingEmptySubsequences: false)
        guard fields.count > 2, let note: TerminalMetadata = TmuxValue.decode(fields[1]) else { return nil }
        var info = info(of: String(fields[0]), note: note)
        info.ending = PaneEnding(fields.dropFirst(2), isRemote: note.loginID != nil)?.ending
        return info
    }

    private func attachCommand(_ id: String) -> String {
        let (path, attach) = ("\(folder.path)/\(Self.socket)", "attach -t \(id.prefix(8))")
        return path.utf8.count < 100
            ? "tmux -S \(ShellWord.quotedIfNeeded(path)) \(attach)"
            : "cd \(ShellWord.quotedIfNeeded(folder.path)) && tmux -S \(Self.socket) \(attach)"
    }

    private func run(_ command: Command) async throws {
        let (_, exit) = try await command.run(timeout: .seconds(10))
        // tmux can report a failure and still exit with 0.
        guard exit.status == 0, exit.errors.isEmpty else { throw Self.failure(exit) }
    }

    private func command(_ commands: [[String]]) async throws -> Command {
        // An argument that ends in a semicolon would end its command.
        let escaped = commands.map { words in
            words.map { $0.utf8.last == 0x3B ? String(decoding: $0.utf8.dropLast(), as: UTF8.self) + #"\;"# : $0 }
        }
        let arguments = ["-u", "-S", Self.socket, "-f", "/dev/null"] + escaped.joined(separator: [";"])
        guard var command = await settings.command("tmux", arguments, in: folder.path) else {
            throw APIError(
                .unavailable,
                "Terminals need tmux. Install it on the server with `apt install tmux` or `brew install tmux`.")
        }
        command.leavesDescendants = true
        command.environment = command.environment.filter { !["TMUX", "TMUX_PANE", "TERM"].contains($0.key) }
        command.environment["COLORTERM"] = "truecolor"
        // A service has no locale, and a shell without one garbles all but ASCII.
        if ["LANG", "LC_ALL", "LC_CTYPE"].allSatisfy({ command.environment[$0] == nil }) {
            command.environment.merge(TerminalDevice.utf8Locale) { $1 }
        }
        return command
    }

    private static func failure(_ exit: ChildProcess.Exit) -> APIError { APIError(.upstream, "tmux \(exit.summary)") }
}

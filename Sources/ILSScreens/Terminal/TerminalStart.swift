import Foundation
import ILSSSH

/// The command that a tab runs on its host, and the data needed to reattach to it.
struct TerminalStart: Codable, Sendable {
    var id = UUID()
    let profileID: UUID
    let folder: String?

    /// A tmux server of its own, so that these options do not touch the user's sessions.
    private static let tmux = "tmux -u -L ils-phone -f /dev/null"
    /// These options make tmux invisible: every key passes through, and lines scroll into the phone's own scrollback.
    private static let tmuxOptions = [
        "-g status off", "-g prefix None", "-s escape-time 10", "-s set-clipboard on", "-s focus-events on",
        "-g default-terminal screen-256color", #"-s terminal-overrides "xterm*:smcup@:rmcup@:indn@:Tc""#,
    ]

    var sessionName: String { "tab-" + id.uuidString.prefix(8).lowercased() }

    static func hasTmux(_ connection: SSHConnection) async throws -> Bool {
        do {
            return try await RemoteShell.ask([#"say tmux "$(command -v tmux)""#], on: connection)?["tmux"] != nil
        } catch SSHError.failed {
            // A router, say, which gives a shell but runs no commands.
            return false
        }
    }

    /// Nil asks for the plain login shell, which also works on a host without `sh`.
    func command(inTmux: Bool, runningFirst first: String?) -> String? {
        guard inTmux || folder != nil || first != nil else { return nil }
        // tcsh takes `-l` only by itself.
        let shell = [
            "unset TMUX TMUX_PANE", #"SHELL="${SHELL:-/bin/sh}""#,
            #"if [ -n "$1" ]; then cd -- "$1" 2>/dev/null || printf "%s\n" "There is no folder $1."; fi"#,
            #"case "$SHELL" in *csh) login= ;; *) login=-l ;; esac"#,
            #"if [ -n "$2" ]; then trap : INT; printf "%s\n" "$2"; "$SHELL" $login -c "$2"; fi"#,
            #"exec "$SHELL" -l"#,
        ]
        let command = RemoteShell.command(shell, arguments: [folder ?? "", first ?? ""])
        guard inTmux else { return command }
        let options = Self.tmuxOptions.map { "set \($0) \\; " }.joined()
        let attach = "exec \(Self.tmux) \(options)new-session -A -D -s \(sessionName) /bin/sh -c \"$1\""
        return RemoteShell.command([RemoteShell.extendPath, attach], arguments: [command])
    }

    func endTmuxSession(on connection: SSHConnection) async throws {
        _ = try await RemoteShell.ask(["\(Self.tmux) kill-session -t =\(sessionName)"], on: connection)
    }
}

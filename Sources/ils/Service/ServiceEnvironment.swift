import ClaudeCode
import Foundation
import HostSystem

/// A service gets none of the shell's variables, and no list could name all that a proxy, a cloud provider or a
/// project's tools need. So all are kept: the harmless ones in the service's definition, which other programs can read,
/// and the rest in a private file that the server reads when it starts.
struct ServiceEnvironment {
    private static let fileVariable = "ILS_SERVICE_ENVIRONMENT"
    private static let harmless: Set = [
        "HOME", "PATH", "SHELL", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "PORT", "CLAUDE_CONFIG_DIR", "XDG_CONFIG_HOME",
        "ILS_HOME", "ILS_CLAUDE", "LD_LIBRARY_PATH",
    ]
    /// These describe one terminal, login or parent program, and would be wrong for the service.
    private static let passing: Set = [
        "_", "PWD", "OLDPWD", "SHLVL", "TERM", "COLORTERM", "COLUMNS", "LINES", "STY", "WINDOWID", "GPG_TTY",
        "SSH_CLIENT",
        "SSH_CONNECTION", "SSH_TTY", "INVOCATION_ID", "JOURNAL_STREAM", "NOTIFY_SOCKET", "SYSTEMD_EXEC_PID",
        "MANAGERPID",
        "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "SECURITYSESSIONID", "MAKEFLAGS", "MAKELEVEL", "MFLAGS",
    ]
    private static let passingPrefixes = ["TMUX", "TERM_", "ITERM_", "VSCODE_", "XDG_SESSION_", "XPC_", "__CF"]

    let forDefinition: [String: String]
    let file: String
    let fileContents: [UInt8]

    init(keeping variables: [String: String], in file: String) throws {
        let kept = variables.filter { name, _ in
            !Self.passing.contains(name) && !Self.passingPrefixes.contains(where: name.hasPrefix)
                && !ClaudeHome.sessionVariables.contains(name) && name != Self.fileVariable
        }
        self.file = file
        forDefinition = kept.filter { Self.harmless.contains($0.key) }.merging([Self.fileVariable: file]) { $1 }
        fileContents = Array(try JSONEncoder().encode(kept.filter { !Self.harmless.contains($0.key) }))
    }

    /// A process's own variables, with those from the private file if it runs as the service.
    static func completing(_ own: [String: String]) throws -> [String: String] {
        guard let file = own.variable(fileVariable) else { return own }
        guard var saved = try? JSONDecoder().decode([String: String].self, from: Data(Files.bytes(of: file))) else {
            throw Failure("The service’s variables cannot be read from \(file). Run `ils service install` again.")
        }
        // An agent's socket often moves at the next login, and the service manager may know the new one.
        if own["SSH_AUTH_SOCK"] != nil, saved["SSH_AUTH_SOCK"].map(Files.exists) == false {
            saved["SSH_AUTH_SOCK"] = nil
        }
        return own.merging(saved) { $1 }
    }
}

import HostSystem

/// The paths of Claude Code's credentials and other secrets. Nothing here opens those files.
extension ClaudeHome {
    /// Copies of the state file, of edited files (settings among them) and of the environment, and the tokens of
    /// editors and of running sessions.
    package var privateFolders: [String] {
        ["backups", "file-history", "ide", "sessions", "session-env", "shell-snapshots"].map { "\(folder)/\($0)" }
    }

    /// The login and the state file, with their backups and temporary copies. Blocks the calling thread.
    package func credentialFiles() -> [String] {
        let found = [folder, Files.parent(of: stateFile) ?? folder].flatMap { folder in
            ((try? Files.names(in: folder)) ?? []).filter(Self.isCredentialName).map { "\(folder)/\($0)" }
        }
        // The state file's former name.
        return found + ["\(folder)/.config.json"]
    }

    /// The paths of a project's configuration, which can hold keys: its files, and the folder that has most of them.
    package static func settingsPaths(inProject path: String) -> [String] {
        [".claude", ".claude/settings.json", ".claude/settings.local.json", ".mcp.json"].map { "\(path)/\($0)" }
    }

    package static func isCredentialName(_ name: String) -> Bool {
        name.contains(".credentials.json") || name.contains(".claude.json")
    }

    /// On a Mac the login is in the Keychain, unless that could not be opened at the time. The file is never read.
    package var hasLoginFile: Bool { Files.exists("\(folder)/.credentials.json") }
}

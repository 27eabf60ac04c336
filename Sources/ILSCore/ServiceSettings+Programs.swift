import ClaudeCode
import HostSystem
import ILSShared

extension ServiceSettings {
    package var claudeHome: ClaudeHome { ClaudeHome(home: home, environment: environment) }
    package var claudeLocator: ClaudeLocator { ClaudeLocator(home: home, environment: environment) }

    /// A helper program, with the environment that every child gets. Nil if it is not installed.
    package func command(_ name: String, _ arguments: [String], in folder: String) async -> Command? {
        // A service starts without the shell's PATH.
        let folders = environment.searchFolders + ["/usr/bin", "/opt/homebrew/bin", "/usr/local/bin"]
        let candidates = folders.map { "\($0)/\(name)" }
        guard let path = await offload({ candidates.first(where: Files.isProgram) }) else { return nil }
        return Command(
            path: path, arguments: arguments, environment: environment.inheritedByChildren, directory: folder)
    }

    /// Like `command`, but throws a sentence that says what to install.
    package func requiredCommand(_ name: String, _ arguments: [String], in folder: String) async throws -> Command {
        guard let command = await command(name, arguments, in: folder) else {
            throw APIError(.unavailable, "This needs `\(name)` on the server. Install it and try again.")
        }
        return command
    }
}

import Foundation
import HostSystem

/// Finds the user's `claude`. A service starts without the shell's PATH, so the usual install places are tried too.
package struct ClaudeLocator: Sendable {
    private let home: String
    private let environment: [String: String]
    private let systemFolders: [String]

    package init(
        home: String, environment: [String: String], systemFolders: [String] = ["/opt/homebrew/bin", "/usr/local/bin"]
    ) {
        self.home = home
        self.environment = environment
        self.systemFolders = systemFolders
    }

    /// `ILS_CLAUDE`. If it is set, nothing else is tried.
    package var override: String? { environment.variable("ILS_CLAUDE") }

    /// Blocks the calling thread.
    package func locate() -> ClaudeProgram? {
        guard let path = candidates().first(where: Files.isProgram) else { return nil }
        var inherited = environment.inheritedByChildren
        // An npm install is a script whose interpreter lives beside it.
        if let folder = Files.parent(of: path), !searchPath.contains(folder) {
            inherited["PATH"] = (environment["PATH"] ?? "/usr/bin:/bin") + ":" + folder
        }
        return ClaudeProgram(path: path, environment: inherited)
    }

    private var searchPath: [String] { environment.searchFolders }

    private func candidates() -> [String] {
        guard let override else { return (searchPath + usualFolders()).map { "\($0)/claude" } }
        if override.hasPrefix("/") { return [override] }
        let folders = override.contains("/") ? [FileManager.default.currentDirectoryPath] : searchPath
        return folders.map { "\($0)/\(override)" }
    }

    private func usualFolders() -> [String] {
        let nvm = "\(home)/.nvm/versions/node"
        let newestFirst = ((try? Files.names(in: nvm)) ?? []).sorted {
            ClaudeVersion.numbers(in: $1).lexicographicallyPrecedes(ClaudeVersion.numbers(in: $0))
        }
        let personal = [".local/bin", ".claude/local", ".npm-global/bin", ".volta/bin", ".bun/bin"]
        return personal.map { "\(home)/\($0)" } + newestFirst.map { "\(nvm)/\($0)/bin" } + systemFolders
    }
}

import ClaudeCode
import Foundation
import HostSystem
import ILSShared

/// Finds and checks the folder that a session starts in.
package struct FolderBrowser: Sendable {
    let home: String
    let claudeHome: ClaudeHome
    let projects: ProjectService

    private static let recentLimit = 8

    /// Hidden folders come last.
    package func listing(of path: String?, window: Window) async throws -> FolderListing {
        let folder = try await resolve(path)
        let used = try await projects.all().map(\.path)
        return try await offload {
            let recent = (used + claudeHome.knownFolders().all.filter { !used.contains($0) }).lazy.filter(
                Files.isFolder)
            return FolderListing(
                path: folder, parent: Files.parent(of: folder),
                folders: Page(of: try Self.folders(in: folder), in: window),
                recent: recent.prefix(Self.recentLimit).map(Folder.init))
        }
    }

    /// The resolved path of an existing folder, as Claude Code will see it. `~` and nil mean the home folder.
    package func resolve(_ path: String?) async throws -> String {
        let typed = path ?? "~"
        let expanded = Files.expandingTilde(typed, home: home)
        guard expanded.utf8.first == UInt8(ascii: "/"), !expanded.utf8.contains(0) else {
            throw APIError(.validation, "The path must start with / or ~.")
        }
        return try await offload {
            guard let resolved = try? Files.resolve(expanded), Files.isFolder(resolved) else {
                throw APIError(.validation, "There is no folder at the path \(typed.prefix(300)).")
            }
            return resolved
        }
    }

    private static func folders(in folder: String) throws -> [Folder] {
        guard let names = try? Files.names(in: folder) else {
            throw APIError(.forbidden, "The server's user may not read \(folder).")
        }
        let order = { (name: String) in (name.hasPrefix(".") ? 1 : 0, name.lowercased(), name) }
        return names.sorted { order($0) < order($1) }.map { folder == "/" ? "/\($0)" : "\(folder)/\($0)" }
            .filter(Files.isFolder).map(Folder.init)
    }
}

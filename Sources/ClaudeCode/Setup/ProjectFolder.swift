import Foundation
import HostSystem
import ILSShared

/// A folder that Claude Code runs in, and the related folders from which it loads configuration there.
package struct ProjectFolder: Hashable, Sendable {
    package let path: String
    /// The root of its repository, or else the folder itself. The user's private project data is keyed by this path.
    /// All worktrees of a repository share it.
    package let root: String
    /// The folder whose `.claude` has the local settings: the root, unless that is the home folder or a bare
    /// repository.
    let localSettingsOwner: String
    let home: String
    /// The folder with the nearest `.git`.
    package let checkout: String?

    /// Blocks the calling thread.
    package init(_ path: String, home: String) {
        self.path = path
        self.home = (try? Files.resolve(home)) ?? home
        checkout = sequence(first: path, next: Files.parent).first { Files.info("\($0)/.git") != nil }
        root = checkout.map { Self.mainCheckout(ofWorktree: $0) ?? $0 } ?? path
        localSettingsOwner = root != self.home && Files.exists("\(root)/.git") ? root : path
    }

    /// The git folder that all worktrees of its repository share. Nil outside a repository. Blocks the calling thread.
    package var commonGitFolder: String? {
        guard let checkout else { return nil }
        guard let own = Self.target(of: ".git", in: checkout) else { return "\(checkout)/.git" }
        return checkout == root ? own : Self.target(of: "commondir", in: own)
    }

    /// Has git ignore the files that are private to the user, as it does once Claude Code has written them.
    /// Blocks the calling thread.
    package func ignoreLocalFiles() throws {
        guard let git = commonGitFolder, Files.isFolder(git) else { return }
        let path = "\(git)/info/exclude"
        let old = try Files.contents(of: path, limit: 16 << 20) ?? []
        let lines = Set(TextEncoding.text(of: old).components(separatedBy: "\n"))
        let missing = ["**/.claude/settings.local.json", "CLAUDE.local.md"].filter { !lines.contains($0) }
        guard !missing.isEmpty else { return }
        let separator = old.isEmpty || old.last == 0x0A ? "" : "\n"
        try Files.put(old + (separator + missing.joined(separator: "\n") + "\n").utf8, at: path)
    }

    package var skillsFolder: String { Self.skillsFolder(in: path) }

    /// Claude Code looks in every folder up to the top of the checkout, or else up to the home folder. A worktree
    /// without skills gets those of the main checkout. Blocks the calling thread.
    package var skillFolders: [String] {
        var folders = Array(sequence(first: path) { $0 == checkout ? nil : Files.parent(of: $0) }.prefix { $0 != home })
        if let checkout, checkout != root, !Files.isFolder(Self.skillsFolder(in: checkout)) { folders.append(root) }
        return folders.map(Self.skillsFolder)
    }

    /// The folders above whose `.mcp.json` counts here too, nearest first. No repository ends that search.
    /// Blocks the calling thread.
    package var parentsWithServers: [ProjectFolder] {
        let parents = sequence(first: path, next: Files.parent).dropFirst()
        return parents.filter { $0 != "/" && Files.exists("\($0)/.mcp.json") }.map { ProjectFolder($0, home: home) }
    }

    /// Where Claude Code keeps the worktrees that it makes of a repository.
    package static func worktreesFolder(in top: String) -> String { "\(top)/.claude/worktrees" }

    /// For a path in one of those worktrees, the same place in the main checkout. It need not exist any more.
    package static func mainPath(ofWorktreePath path: String) -> String? {
        guard let marker = path.utf8.firstRange(of: (worktreesFolder(in: "") + "/").utf8) else { return nil }
        return String(
            decoding: Array(path.utf8[..<marker.lowerBound]) + path.utf8[marker.upperBound...].drop { $0 != 0x2F },
            as: UTF8.self)
    }

    /// For a folder in any linked worktree, the same place in the main checkout. Blocks the calling thread.
    package var mainPath: String? {
        guard let checkout, checkout != root, Files.exists("\(root)/.git") else { return nil }
        return root + String(decoding: path.utf8.dropFirst(checkout.utf8.count), as: UTF8.self)
    }

    private static func skillsFolder(in folder: String) -> String { "\(folder)/.claude/skills" }

    /// It reads git's files, since git itself would obey an untrusted folder's configuration.
    private static func mainCheckout(ofWorktree folder: String) -> String? {
        guard let own = target(of: ".git", in: folder), let common = target(of: "commondir", in: own),
            // Require the link back to the worktree, or any folder could claim to be part of another project.
            target(of: "gitdir", in: own) == (try? Files.resolve("\(folder)/.git"))
        else { return nil }
        return common.hasSuffix("/.git") ? Files.parent(of: common) : common
    }

    /// Where one of git's one-line files points.
    private static func target(of name: String, in folder: String) -> String? {
        guard let bytes = try? Files.contents(of: "\(folder)/\(name)", limit: 1 << 20) else { return nil }
        let path = String(decoding: bytes, as: UTF8.self).trimmingPrefix("gitdir: ").trimmingCharacters(in: .newlines)
        return try? Files.resolve(path.hasPrefix("/") ? path : "\(folder)/\(path)")
    }
}

import ClaudeCode
import HostSystem
import ILSShared

/// Decides which folders are trusted, from a snapshot of ILS's and Claude Code's entries. Every method
/// blocks the calling thread.
struct TrustRules: Sendable {
    /// With links resolved.
    let home: String
    let entries: [String: TrustStore.Entry]
    let trustedByClaude: Set<String>

    /// What trusting this path means: a repository is trusted as a whole, as it is in Claude Code.
    func subject(of path: String) -> (path: String, extent: TrustedFolder.Extent) {
        if coversOnlyItself(path) { return (path, .folder) }
        let folder = ProjectFolder(path, home: home)
        // Dotfiles often make the home folder a repository. That must not turn everything in it into one project.
        return folder.checkout == nil || coversOnlyItself(folder.root)
            ? (path, .subfolders) : (folder.root, .repository)
    }

    /// The trusted folders that cover this path, nearest first.
    func folders(covering path: String) -> [String] {
        let (subject, extent) = subject(of: path)
        let wider: [String] =
            switch extent {
            case .repository: [subject]
            case .subfolders: Array(sequence(first: path, next: Files.parent).prefix { !coversOnlyItself($0) })
            default: []
            }
        let isOwnEntry = entries[path]?.kind == .folderOnly || (extent == .folder && trustedByClaude.contains(path))
        let exact = isOwnEntry ? [path] : []
        let shared = wider.filter { entries[$0]?.kind == .shared || trustedByClaude.contains($0) }
        return (exact + shared.filter { !exact.contains($0) }).filter(isUnreplaced)
    }

    func trusts(_ path: String) -> Bool { !folders(covering: path).isEmpty }

    /// Every folder whose own trust entry is in effect.
    var all: [(path: String, extent: TrustedFolder.Extent)] {
        Set(entries.keys).union(trustedByClaude).sorted().compactMap { path in
            guard Files.isFolder(path), folders(covering: path).first == path else { return nil }
            let isNarrow = entries[path]?.kind == .folderOnly && !trustedByClaude.contains(path)
            return (path, isNarrow ? .folder : subject(of: path).extent)
        }
    }

    private func isUnreplaced(_ path: String) -> Bool {
        entries[path]?.identity?.matches(TrustStore.Identity(path)) != false
    }

    /// True for the home folder and its ancestors, whose trust does not extend to subfolders.
    private func coversOnlyItself(_ path: String) -> Bool {
        path == "/" || (home + "/").utf8.starts(with: (path + "/").utf8)
    }
}

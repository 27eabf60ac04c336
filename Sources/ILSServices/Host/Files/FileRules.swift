import ClaudeCode
import HostSystem
import ILSShared

/// What the file browser may show, as things stand on disk when this is made. Every member blocks.
///
/// A secret is known by its name in any letter case, and by its inode, which links and other spellings share.
struct FileRules: Sendable {
    private struct Inode: Hashable {
        let (device, number): (Int, UInt64)

        init(_ info: Files.Info) { (device, number) = (info.device, info.inode) }
    }

    static let outside = APIError(.forbidden, "This is outside the home and project folders.")
    static let secret = APIError(.forbidden, "This may hold credentials, so ILS does not show it.")
    static let special = APIError(.forbidden, "This is a pipe, a socket or a device, and not a file.")

    private static let systemFolders: Set<String> = ["proc", "sys", "dev"]
    private static let secretNames: Set<String> = [".ils", ".gnupg", ".netrc", ".git-credentials", ".cloudflared"]
    private static let variableFiles: Set<String> = [
        ".dev.vars", ".profile", ".bashrc", ".bash_profile", ".zshrc", ".zshenv", ".zprofile", "config.fish", ".pgpass",
        ".my.cnf",
    ]
    private static let secretsInHome = [
        ".aws", ".azure", ".config/gcloud", ".config/gh", ".docker/config.json", ".kube", ".npmrc", ".pypirc",
        ".local/share/keyrings", "Library/Keychains",
    ]

    private let roots: [[ArraySlice<UInt8>]]
    private let secrets: Set<Inode>
    private let settings: Set<Inode>

    init(home: String, projects: [String], dataFolder: String, claudeHome: ClaudeHome) {
        let homeNames = Self.names(of: (try? Files.resolve(home)) ?? home)
        // A session in `/` or `/home` must not open the whole machine. A project's path is not resolved, so one
        // that has since become a link opens nothing.
        roots = [homeNames] + projects.map(Self.names).filter { !homeNames.starts(with: $0) }
        let folders = [dataFolder] + claudeHome.privateFolders
        let files = folders.flatMap { folder in ((try? Files.names(in: folder)) ?? []).map { "\(folder)/\($0)" } }
        let paths = folders + files + claudeHome.credentialFiles() + Self.secretsInHome.map { "\(home)/\($0)" }
        secrets = Set(paths.compactMap(Files.info).map(Inode.init))
        // By inode too, since any of these may be a link into a folder of dotfiles.
        let inProjects = projects.flatMap(ClaudeHome.settingsPaths)
        let known = [claudeHome.folder, claudeHome.settingsFile] + inProjects
        settings = Set(known.compactMap(Files.info).map(Inode.init))
    }

    /// The path must have been resolved.
    func isInside(_ path: String) -> Bool {
        let names = Self.names(of: path)
        return roots.contains(where: names.starts)
            && !Self.systemFolders.contains(Self.folded(names.first ?? []))
    }

    /// The path must have been resolved, and `status` be that of what is there.
    func refusal(of path: String, status: PinnedPath.Status) -> APIError? {
        guard isInside(path) else { return Self.outside }
        let above = sequence(first: path, next: Files.parent).dropFirst().compactMap(Files.info)
        if Self.hasSecretName(path) || ([status.info] + above).contains(where: { secrets.contains(Inode($0)) }) {
            return Self.secret
        }
        return [.file, .folder].contains(status.kind) ? nil : Self.special
    }

    /// Whether it is one of Claude Code's settings files, or a copy beside one. They can hold keys.
    func isSettings(_ file: PinnedPath, askedAs asked: String) -> Bool {
        settings.contains(Inode(file.status.info)) || [file.path, asked].contains(where: isSettingsPath)
    }

    private func isSettingsPath(_ path: String) -> Bool {
        let folder = Files.parent(of: path).flatMap(Files.info).map(Inode.init)
        let isInClaudeFolder = folder.map(settings.contains) == true
        return Self.hasSettingsName(path)
            || (isInClaudeFolder && Self.folded(Self.names(of: path).last ?? []).contains("settings"))
    }

    static func hasSettingsName(_ path: String) -> Bool {
        let names = names(of: path).map(folded)
        // A second account is usually kept in a folder such as `.claude-work`.
        return names.last?.hasPrefix(".mcp.json") == true
            || (names.dropLast().last?.hasPrefix(".claude") == true && names.last?.contains("settings") == true)
    }

    /// Files that set variables, such as `.env.local`, `production.env` and `.zshrc`, and the histories of shells.
    static func holdsVariables(_ path: String) -> Bool {
        let name = folded(names(of: path).last ?? [])
        return name.hasPrefix(".env") || name.hasSuffix(".env") || name.hasSuffix("_history")
            || variableFiles.contains(name)
    }

    static func hasSecretName(_ path: String) -> Bool {
        names(of: path).map(folded).contains { secretNames.contains($0) || ClaudeHome.isCredentialName($0) }
    }

    /// Whether a file that starts like this holds a private key of SSH, TLS, PGP or PuTTY, whatever it is called.
    /// Attributes, comments or certificates may come before the key.
    static func isPrivateKey(_ start: [UInt8]) -> Bool {
        start.split { $0 == 0x0A || $0 == 0x0D }.contains { line in
            let line = line.drop { [0x20, 0x09, 0xEF, 0xBB, 0xBF].contains($0) }
            return line.starts(with: "PuTTY-User-Key-File-".utf8)
                || (line.starts(with: "-----BEGIN ".utf8)
                    && String(decoding: line, as: UTF8.self).contains("PRIVATE KEY"))
        }
    }

    /// As bytes, since strings count different spellings as equal and a disk may not.
    private static func names(of path: String) -> [ArraySlice<UInt8>] {
        Array(path.utf8).split(separator: UInt8(ascii: "/"))
    }

    /// Upper case first, which also folds such letters as the long s.
    private static func folded(_ name: ArraySlice<UInt8>) -> String {
        String(decoding: name, as: UTF8.self).uppercased().lowercased()
    }
}

import ClaudeCode
import HostSystem
import ILSCore
import ILSShared

/// Decides what the file browser may show, from the state of the disk when this is created. Every
/// member blocks the calling thread.
///
/// A secret file is recognized by its name in any letter case, and by its inode, which links and other spellings share.
struct FileRules: Sendable {
    private struct Inode: Hashable {
        let (device, number): (Int, UInt64)

        init(_ info: Files.Info) { (device, number) = (info.device, info.inode) }
    }

    static let outside = APIError(.forbidden, "This is outside the home and project folders.")
    static let secret = APIError(.forbidden, "This may hold credentials, so ILS does not show it.")
    static let special = APIError(.forbidden, "This is a pipe, a socket or a device, and not a file.")

    private static let systemFolders: Set<String> = ["proc", "sys", "dev"]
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
            && !Self.systemFolders.contains(SecretFiles.foldedNames(in: path).first ?? "")
    }

    /// The path must have been resolved, and `status` be that of what is there.
    func refusal(of path: String, status: PinnedPath.Status) -> APIError? {
        guard isInside(path) else { return Self.outside }
        let above = sequence(first: path, next: Files.parent).dropFirst().compactMap(Files.info)
        if SecretFiles.hasSecretName(path) || ([status.info] + above).contains(where: { secrets.contains(Inode($0)) }) {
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
        return SecretFiles.hasSettingsName(path)
            || (isInClaudeFolder && SecretFiles.foldedNames(in: path).last?.contains("settings") == true)
    }

    /// Returns bytes, since `String` treats different Unicode normalizations as equal and a file system may not.
    private static func names(of path: String) -> [ArraySlice<UInt8>] {
        Array(path.utf8).split(separator: UInt8(ascii: "/"))
    }

}

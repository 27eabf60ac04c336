import ClaudeCode
import Cryptography
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// A folder to take snapshots of, and what its own repository says about it. Nothing here writes to that repository.
struct SnapshotSource: Sendable {
    struct Rules: Sendable {
        var excludes: String
        /// Changes whenever the user's index does.
        var indexMark: String?
    }

    let folder: String
    /// The folder whose store it uses. For a worktree, that is the main checkout.
    private let owner: String
    /// Without it, no git command reads the folder's own repository.
    var isRepository: Bool
    private let git: GitRunner
    private let settings: ServiceSettings

    /// The source for a session's folder: the whole checkout around it, or else the folder itself.
    init(around path: String, data: DataFolder, settings: ServiceSettings) async throws {
        let (project, home, claude) = await offload {
            (
                ProjectFolder(path, home: settings.home), Files.realPath(of: settings.home),
                Files.realPath(of: settings.claudeHome.folder)
            )
        }
        let holds = { (outer: String, inner: String) in outer == "/" || (inner + "/").path(below: outer) != nil }
        // Dotfiles often make the home folder a repository.
        let checkout = project.checkout.flatMap { holds($0, home) ? nil : $0 }
        (folder, owner, isRepository) = (checkout ?? path, checkout == nil ? path : project.root, checkout != nil)
        if holds(folder, home) { throw SnapshotRefusal(reason: "a home folder is too large") }
        if holds(folder, data.path) || holds(folder, claude) {
            throw SnapshotRefusal(reason: "the folder holds the data of ILS or of Claude Code")
        }
        // A nested repository has not been trusted, and this is the only setting by which a listing runs a program.
        git = try await GitRunner(in: folder, settings: settings).with([:], options: ["-c", "core.fsmonitor=false"])
        self.settings = settings
    }

    var storeName: String { Self.name(for: owner) }
    var checkoutName: String { Self.name(for: folder) }

    /// The commit that is checked out, if any.
    func head() async -> String? {
        isRepository ? try? await git.line("rev-parse", "--verify", "--quiet", "HEAD") : nil
    }

    func rules() async throws -> Rules {
        async let configured = try? git.line("config", "--path", "--get", "core.excludesFile")
        async let exclude = ownPath("info/exclude")
        let index = await ownPath("index")
        let usual = settings.environment.variable("XDG_CONFIG_HOME") ?? "\(settings.home)/.config"
        let global = await configured.map { $0.hasPrefix("/") ? $0 : "\(folder)/\($0)" } ?? "\(usual)/git/ignore"
        let files = await [global, exclude].compactMap(\.self)
        return await offload {
            let texts = files.map { TextEncoding.text(of: (try? Files.contents(of: $0, limit: 1 << 20)) ?? []) }
            // Worktrees have snapshots of their own.
            let worktrees = ProjectFolder.worktreesFolder(in: "") + "/"
            return Rules(
                excludes: (texts + [worktrees, ""]).joined(separator: "\n"),
                indexMark: index.flatMap(Files.info).map { "\($0.inode) \($0.size) \($0.modified)" })
        }
    }

    /// The files that are tracked although a rule ignores them. `nested` has the paths of repositories in the folder.
    func trackedButIgnored(nested: Set<String>) async throws -> [String] {
        var paths: [String] = []
        for prefix in (isRepository ? [""] : []) + nested.sorted() {
            let listing = ["-C", "./" + prefix, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]
            // A nested repository may be gone or broken, which is no reason to go without a snapshot.
            paths += try await git.fields(listing, allowing: [0, 128]).map { prefix + $0 }
        }
        return paths
    }

    private func ownPath(_ name: String) async -> String? {
        isRepository ? try? await git.line("rev-parse", "--path-format=absolute", "--git-path", name) : nil
    }

    private static func name(for path: String) -> String { Digest.sha256(path.utf8).prefix(10).hex }
}

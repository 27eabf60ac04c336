import Foundation
import ILSPresentation
import ILSSSH
import Observation

/// One folder of a host.
@MainActor @Observable
public final class SFTPFolderModel {
    public struct Row: Identifiable, Sendable {
        let entry: SFTPEntry

        public var id: String { entry.path }
        public var name: String { entry.name }
        public var isFolder: Bool { entry.kind == .folder }

        public var detail: String {
            let size = ByteCountFormatter.string(fromByteCount: Int64(entry.size), countStyle: .file)
            return Wording.facts(
                entry.isLink ? "Link" : nil, entry.kind == .file ? size : nil, Wording.age(of: entry.modified))
        }
    }

    /// What a name is being asked for.
    public enum Naming: Sendable {
        case file, folder
        case rename(Row)

        public var title: String {
            switch self {
            case .file: "New file"
            case .folder: "New folder"
            case .rename(let row): "Rename \(row.name)"
            }
        }
    }

    /// Absolute once it has loaded.
    public private(set) var path: String
    public private(set) var state = LoadState.loading
    public var showsHidden = false
    public var filter = ""
    public private(set) var naming: Naming?
    public var isNaming = false
    public var name = ""
    public var editor: SFTPEditorModel?
    /// Files in or below this folder with edits that are not saved, also ones that are gone from the host.
    public private(set) var unsaved: [String] = []

    private var entries: [SFTPEntry] = []
    private let link: SSHLink
    private let ssh: SSHModel

    public init(path: String?, on link: SSHLink, in ssh: SSHModel) {
        (self.path, self.link, self.ssh) = (path ?? ".", link, ssh)
    }

    public var title: String { path == "." ? link.profile.title : Self.name(of: path) }
    public var canGoUp: Bool { path.hasPrefix("/") && path != "/" }

    public var rows: [Row] {
        entries.filter { filter.isEmpty ? showsHidden || !$0.name.hasPrefix(".") : matches($0) }.map(Row.init)
    }

    public func relativePath(of file: String) -> String { String(file.trimmingPrefix(child(""))) }

    static func name(of path: String) -> String { path.split(separator: "/").last.map(String.init) ?? "/" }

    public func load() async {
        do {
            (path, entries) = try await link.withFiles { [path] files in
                let real = try await files.realPath(path)
                return (real, try await files.list(real))
            }
            state =
                entries.isEmpty
                ? .empty(EmptyNote(title: "This folder is empty", advice: "Its menu adds a file or a folder."))
                : .loaded
        } catch {
            if state == .loaded { ssh.toasts.show(error) } else { state.fail(with: error) }
        }
        unsaved = ssh.drafts.paths(on: link.profile).filter { path == "." || $0.hasPrefix(child("")) }
    }

    public func retry() async {
        link.tryAgain()
        await load()
    }

    public func open(_ row: Row) {
        switch row.entry.kind {
        case .folder: ssh.browse(link.profile, at: row.entry.path)
        case .file: edit(row.entry.path)
        case .other: ssh.toasts.show("\(row.name) is neither a file nor a folder.", tone: .error)
        }
    }

    public func edit(_ file: String) { editor = .opening(file, on: link, in: ssh) }

    public func goUp() { ssh.browse(link.profile, at: child("..")) }

    public func openTerminal() { ssh.openTerminal(on: link.profile, in: path.hasPrefix("/") ? path : nil) }

    public func ask(for naming: Naming) {
        (self.naming, isNaming) = (naming, true)
        name = if case .rename(let row) = naming { row.name } else { "" }
    }

    public func submitName() async {
        isNaming = false
        guard let naming else { return }
        guard !["", ".", ".."].contains(name), !name.unicodeScalars.contains(where: { $0 == "/" || $0 < " " }) else {
            return ssh.toasts.show("A name cannot be empty, be only dots, or hold a slash.", tone: .error)
        }
        let target = child(name)
        let isDone = await change { files in
            switch naming {
            case .folder: try await files.makeFolder(target)
            case .rename(let row): if row.id != target { try await files.rename(row.id, to: target) }
            case .file:
                guard try await !files.has(target) else { throw SSHError.fileExists(target) }
                try await files.write(Data(), to: target)
            }
        }
        guard isDone else { return }
        if case .file = naming { edit(target) }
    }

    public func askToDelete(_ row: Row) {
        let what = row.entry.isLink ? "the link \(row.name)" : row.name
        ssh.confirmation.ask("Delete \(what) from \(link.profile.title) for good?", button: "Delete") { [self] in
            await change { try await $0.remove(row.id) }
        }
    }

    @discardableResult
    private func change(_ work: @MainActor (SFTPSession) async throws -> Void) async -> Bool {
        link.tryAgain()
        do {
            try await link.withFiles(work)
        } catch {
            ssh.toasts.show(error)
            return false
        }
        await load()
        return true
    }

    private func child(_ name: String) -> String { (path == "/" ? "" : path) + "/" + name }

    private func matches(_ entry: SFTPEntry) -> Bool { entry.name.lowercased().contains(filter.lowercased()) }
}

extension SSHLink {
    /// Runs `work` in a short-lived SFTP session, since a host allows only ten channels and terminals need them.
    func withFiles<Value>(_ work: @MainActor (SFTPSession) async throws -> Value) async throws -> Value {
        let files = try await connection().openFiles()
        defer { files.close() }
        return try await work(files)
    }
}

extension SFTPSession {
    fileprivate func has(_ path: String) async throws -> Bool {
        do {
            _ = try await stat(path)
            return true
        } catch SSHError.noSuchFile {
            return false
        }
    }
}

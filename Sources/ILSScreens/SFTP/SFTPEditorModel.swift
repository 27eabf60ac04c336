import Foundation
import ILSSSH
import Observation

/// Edits one text file of a host. It never saves over a change that the user has not seen.
@MainActor @Observable
public final class SFTPEditorModel: Identifiable {
    public struct Conflict: Sendable {
        /// Nil if the file is gone.
        let bytes: Data?

        public var text: String? { bytes.flatMap(SFTPText.init)?.text }

        public var warning: String {
            "This file has \(bytes == nil ? "been removed" : "changed") since you began. Your text is still below."
        }
    }

    public let path: String
    public private(set) var state = LoadState.loading
    public private(set) var conflict: Conflict?
    public private(set) var problem: String?
    public private(set) var isSaving = false
    public var isAskingToLeave = false

    private static let sizeLimit = 1 << 20
    private var edited = ""
    /// The file as it was when the edit began.
    private var base: SFTPText?
    private let link: SSHLink
    private let ssh: SSHModel

    init(path: String, on link: SSHLink, in ssh: SSHModel) { (self.path, self.link, self.ssh) = (path, link, ssh) }

    /// Reuses an editor that was closed while saving, since two editors would overwrite each other's draft.
    static func opening(_ path: String, on link: SSHLink, in ssh: SSHModel) -> SFTPEditorModel {
        ssh.savingEditors.first { $0.path == path && $0.link === link && $0.base != nil }
            ?? SFTPEditorModel(path: path, on: link, in: ssh)
    }

    public var text: String {
        get { edited }
        set {
            edited = newValue
            keepDraft()
        }
    }

    public var title: String { SFTPFolderModel.name(of: path) }
    public var status: String { "\(base?.form ?? "") · \(hasUnsavedChanges ? "Edited" : "Saved")" }
    /// Compares bytes, since `String` treats Unicode-equivalent text as equal.
    public var hasUnsavedChanges: Bool { base.map { !$0.text.utf8.elementsEqual(edited.utf8) } ?? false }
    public var canSave: Bool { hasUnsavedChanges && !isSaving && conflict == nil }

    public func load() async {
        guard base == nil else { return }
        link.tryAgain()
        if let draft = await ssh.drafts.draft(of: path, on: link.profile), let begun = SFTPText(draft.base) {
            (base, edited, state) = (begun, draft.text, .loaded)
        }
        do {
            let bytes = try await link.withFiles(read)
            if let base {
                if bytes != base.bytes { conflict = Conflict(bytes: bytes) }
            } else {
                try start(from: bytes)
            }
        } catch {
            if base == nil { state.fail(with: error) } else { problem = error.sentence }
        }
    }

    public func save() async { await save(over: base?.bytes) }

    public func keepMine() async { if let conflict { await save(over: conflict.bytes) } }

    public func takeTheirs() {
        guard !isSaving, let theirs = conflict.take() else { return }
        discard()
        do { try start(from: theirs.bytes) } catch { state = .failed(error.sentence) }
    }

    public func discard() {
        (base, edited) = (nil, "")
        ssh.drafts.discard(path, on: link.profile)
    }

    private func save(over expected: Data?) async {
        let sent = edited
        guard let bytes = base?.bytes(with: sent), !isSaving else { return }
        (isSaving, problem) = (true, nil)
        ssh.savingEditors.append(self)
        defer {
            isSaving = false
            ssh.savingEditors.removeAll { $0 === self }
        }
        link.tryAgain()
        do {
            conflict = try await link.withFiles { files in
                let now = try await read(files)
                // An earlier save may have succeeded even though its response was lost.
                guard now == expected || now == bytes else { return Conflict(bytes: now) }
                try await files.write(bytes, to: path)
                return nil
            }
            // Without a base it was discarded meanwhile, and its empty text must not become a draft.
            guard conflict == nil, base != nil, let saved = SFTPText(bytes) ?? base else { return }
            // What was typed during the save stays, as an edit of the saved file. A pasted CRLF is no such edit.
            if saved.bytes == bytes, edited.utf8.elementsEqual(sent.utf8) { edited = saved.text }
            base = saved
            ssh.drafts.discard(path, on: link.profile)
            keepDraft()
        } catch {
            problem = "\(error.sentence) Your text is kept on this phone."
        }
    }

    private func start(from bytes: Data?) throws {
        guard let bytes else { throw SSHError.noSuchFile(path) }
        guard let file = SFTPText(bytes) else {
            throw SSHError.failed("\(title) is not UTF-8 text, so it cannot be edited here.")
        }
        (base, edited, state) = (file, file.text, .loaded)
    }

    private func read(_ files: SFTPSession) async throws -> Data? {
        do {
            return try await files.read(path, limit: max(Self.sizeLimit, base?.bytes.count ?? 0))
        } catch SSHError.noSuchFile {
            return nil
        }
    }

    private func keepDraft() {
        guard let base, hasUnsavedChanges else { return ssh.drafts.discard(path, on: link.profile) }
        ssh.drafts.keep(edited, base: base.bytes, of: path, on: link.profile) { [weak self] error in
            Task { @MainActor in self?.problem = "Your text could not be kept on this phone. \(error.sentence)" }
        }
    }
}

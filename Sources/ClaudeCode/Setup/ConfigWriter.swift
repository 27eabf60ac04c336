import Cryptography
import HostSystem
import ILSShared

/// The only code that writes Claude Code's configuration files. Changes that the user should be able to undo reach it
/// through `ChangeRecorder`.
package enum ConfigWriter {
    /// Makes a file's new bytes from its present ones. Nil stands for no file. It may be called more than once.
    package typealias Edit = @Sendable ([UInt8]?) throws -> [UInt8]?

    package static func apply(_ edit: @escaping Edit, to file: ClaudeFile) async throws -> (
        old: [UInt8]?, new: [UInt8]?
    ) {
        try await ClaudeFileLock.holding(file) {
            for _ in 0..<5 {
                let old = try file.read()
                let new = try edit(old)
                guard new != old else { return (old, new) }
                if new == nil, case let target = Files.linkTarget(of: file.path), target != file.path {
                    throw APIError(.conflict, "\(file.path) is a link, and ILS does not delete its target \(target).")
                }
                // Editors take no lock, and neither does the CLI for `.mcp.json`.
                guard try file.read() == old else { continue }
                if file.isLocal, let folder = Files.parent(of: file.path) {
                    try ProjectFolder(folder, home: "/").ignoreLocalFiles()
                }
                try file.write(new)
                return (old, new)
            }
            throw APIError(.conflict, "Another program keeps changing \(file.path). Nothing was changed.")
        }
    }

    /// An edit of some keys. It fails on a file that does not parse, and makes no file just to leave it empty.
    package static func json(_ change: @escaping @Sendable (inout JSONDocument) throws -> Void) -> Edit {
        { old in
            var document = try JSONDocument(old ?? [])
            let untouched = document.bytes
            try change(&document)
            return document.bytes == untouched ? old : document.bytes
        }
    }

    /// Encodes an editor's text as the file's new bytes. Throws `conflict` rather than save U+FFFD in place of bytes
    /// that the editor could not show.
    package static func bytes(of text: String, replacing old: [UInt8]?, at path: String) throws -> [UInt8] {
        let new = TextEncoding.bytes(of: text, like: old)
        let isGarbled = text.unicodeScalars.contains { $0 == "\u{FFFD}" || $0 == "\0" }
        guard isGarbled, let old, new != old, !TextEncoding.isUTF8(old) else { return new }
        throw APIError(
            .conflict,
            "\(path) is not UTF-8, so saving would lose the characters shown as \u{FFFD}. "
                + "Type them again, or convert the file to UTF-8.")
    }

    package static func revision(of bytes: [UInt8]?) -> String { Digest.sha256(bytes ?? []).prefix(12).hex }

    /// Throws `conflict` if the file no longer has this revision. Nil means that the caller chose to overwrite it.
    package static func expect(_ revision: String?, of bytes: [UInt8]?, at path: String) throws {
        guard let revision, revision != Self.revision(of: bytes) else { return }
        throw APIError(.conflict, "\(path) has changed since you opened it. Load it again before you save.")
    }
}

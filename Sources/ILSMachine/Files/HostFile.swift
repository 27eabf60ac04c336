import ClaudeCode
import HostSystem
import ILSCore
import ILSShared

/// An open file that the rules let a client see.
package struct HostFile: Sendable {
    private static let previewLimit = 256 << 10

    package let preview: FilePreview
    private let file: PinnedPath

    /// `asked` is the path before its links were resolved. Blocks the calling thread.
    init(_ file: PinnedPath, askedAs asked: String, rules: FileRules, revealing: Bool) throws {
        guard file.status.kind == .file else { throw APIError(.validation, "The path is a folder, not a file.") }
        let start = try file.bytes(at: 0, count: Self.previewLimit)
        guard !SecretFiles.isPrivateKey(start) else { throw FileRules.secret }
        var preview = FilePreview(file: FileEntry(file.path, status: file.status))
        let isCut = start.count < file.status.info.size
        preview.pictureType = Picture.mediaType(of: start)
        preview.text = preview.pictureType == nil ? Self.text(of: start, isCut: isCut) : nil
        preview.isCut = isCut && preview.text != nil
        if !revealing, [file.path, asked].contains(where: SecretFiles.holdsVariables), let text = preview.text {
            preview.text = SecretPlaces.masked(dotenv: text)
            preview.isMasked = preview.text != text || isCut
        } else if !revealing, rules.isSettings(file, askedAs: asked) {
            // Content that has not been scanned for secrets is never served.
            guard let text = preview.text, !isCut else { throw FileRules.secret }
            preview.text = SecretJSON.masked(text)
            preview.isMasked = preview.text != text
        }
        let mayHoldSecrets =
            [file.path, asked].contains(where: SecretFiles.holdsVariables) || rules.isSettings(file, askedAs: asked)
        preview.isEditable = preview.text != nil && !isCut && TextEncoding.isUTF8(start) && !mayHoldSecrets ? true : nil
        (self.file, self.preview) = (file, preview)
    }

    /// Streams the file in chunks, up to the size that it had when opened. Throws if the file shrinks.
    package func read(_ receive: ([UInt8]) async throws -> Void) async throws {
        var offset = 0
        while offset < file.status.info.size {
            let piece = try await offload { [offset] in try file.bytes(at: offset, count: 256 << 10) }
            guard !piece.isEmpty else { throw APIError(.conflict, "The file changed while it was read.") }
            try await receive(piece)
            offset += piece.count
        }
    }

    /// Nil for a binary file. UTF-16 is known by its byte order mark, and what is not UTF-8 is taken for Latin-1.
    private static func text(of bytes: [UInt8], isCut: Bool) -> String? {
        if bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF]) {
            let high = bytes[0] == 0xFE ? 0 : 1
            let units = stride(from: 2, to: bytes.count - 1, by: 2).map {
                UInt16(bytes[$0 + high]) << 8 | UInt16(bytes[$0 + 1 - high])
            }
            return units.contains(0) ? nil : TextEncoding.text(of: Array(String(decoding: units, as: UTF16.self).utf8))
        }
        guard !bytes.contains(0) else { return nil }
        // The cut may have gone through a character, whose first byte is the last one that does not continue another.
        let whole = isCut ? Array(bytes.prefix(bytes.lastIndex { $0 & 0xC0 != 0x80 } ?? 0)) : bytes
        let utf8 = TextEncoding.isUTF8(whole) ? whole : Array(String(whole.map { Character(Unicode.Scalar($0)) }).utf8)
        return TextEncoding.text(of: utf8)
    }
}

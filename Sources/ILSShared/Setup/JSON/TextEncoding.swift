import Foundation

/// Converts between a file's bytes and the plain LF text that editors get. A saved file keeps its byte order mark and
/// its line endings.
package enum TextEncoding {
    static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

    package static func text(of bytes: [UInt8]) -> String {
        plain(String(decoding: withoutMark(bytes), as: UTF8.self))
    }

    /// Encodes the text with the byte order mark and line endings of the file that it replaces.
    package static func bytes(of text: String, like old: [UInt8]?) -> [UInt8] {
        let text = Self.text(of: Array(text.utf8))
        guard let old else { return Array(text.utf8) }
        guard !text.utf8.elementsEqual(Self.text(of: old).utf8) else { return old }
        let lines = usesCRLF(old) ? text.utf8.flatMap { $0 == 0x0A ? [0x0D, 0x0A] : [$0] } : Array(text.utf8)
        return (old.starts(with: byteOrderMark) ? byteOrderMark : []) + lines
    }

    package static func isUTF8(_ bytes: [UInt8]) -> Bool {
        !isUTF16(bytes) && String(decoding: bytes, as: UTF8.self).utf8.elementsEqual(bytes)
    }

    package static func isSpace(_ byte: UInt8) -> Bool { byte == 0x20 || byte == 0x0A || byte == 0x0D || byte == 0x09 }

    static func isUTF16(_ bytes: [UInt8]) -> Bool { bytes.prefix(4).contains(0) }

    static func usesCRLF(_ bytes: [UInt8]) -> Bool {
        bytes.firstIndex(of: 0x0A).map { $0 > 0 && bytes[$0 - 1] == 0x0D } ?? false
    }

    static func withoutMark(_ bytes: [UInt8]) -> ArraySlice<UInt8> {
        bytes.dropFirst(bytes.starts(with: byteOrderMark) ? byteOrderMark.count : 0)
    }

    private static func plain(_ text: String) -> String {
        text.utf8.contains(0x0D) ? text.replacingOccurrences(of: "\r\n", with: "\n") : text
    }
}

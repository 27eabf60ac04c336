import Foundation

/// A file's bytes as editable text. A BOM and CRLF line endings are hidden in the editor and restored on saving.
struct SFTPText: Equatable, Sendable {
    private static let bom = Data([0xEF, 0xBB, 0xBF])

    let bytes: Data
    let text: String
    private let hasBOM: Bool
    /// True only if every line ends in CRLF. A file with mixed line endings is edited unchanged.
    private let usesCRLF: Bool

    /// Nil unless it is UTF-8 text.
    init?(_ bytes: Data) {
        hasBOM = bytes.starts(with: Self.bom)
        let body = Array(bytes.dropFirst(hasBOM ? 3 : 0))
        let whole = String(decoding: body, as: UTF8.self)
        guard !body.contains(0), whole.utf8.elementsEqual(body) else { return nil }
        let breaks = body.indices.filter { body[$0] == 0x0A }
        usesCRLF = !breaks.isEmpty && breaks.allSatisfy { $0 > 0 && body[$0 - 1] == 0x0D }
        let returns = Set(usesCRLF ? breaks.map { $0 - 1 } : [])
        text =
            usesCRLF
            ? String(decoding: body.indices.filter { !returns.contains($0) }.map { body[$0] }, as: UTF8.self) : whole
        self.bytes = bytes
    }

    var form: String { (["UTF-8"] + (hasBOM ? ["BOM"] : []) + (usesCRLF ? ["CRLF"] : [])).joined(separator: " · ") }

    func bytes(with edited: String) -> Data {
        var result = hasBOM ? Self.bom : Data()
        for byte in edited.utf8 {
            // Pasted text may bring its own CRLF.
            if usesCRLF, byte == 0x0A, result.last != 0x0D { result.append(0x0D) }
            result.append(byte)
        }
        return result
    }
}

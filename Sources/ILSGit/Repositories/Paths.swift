import Foundation

extension [String] {
    /// As git reads a list with `-z`.
    var nulSeparated: String { map { $0 + "\0" }.joined() }
}

extension String {
    /// The part of an absolute path below a folder, or nil if it is not below it.
    func path(below folder: String) -> String? {
        utf8.starts(with: (folder + "/").utf8)
            ? String(decoding: utf8.dropFirst(folder.utf8.count + 1), as: UTF8.self) : nil
    }

    /// The folders above a relative path, outermost first, each with a slash at its end.
    var foldersAbove: [String] {
        let bytes = Array(utf8)
        return bytes.indices.dropLast().filter { bytes[$0] == 0x2F }.map {
            String(decoding: bytes[...$0], as: UTF8.self)
        }
    }

    /// A path as the key of a dictionary. `String` takes two spellings of an accent for equal, but they name two files.
    var exactKey: String {
        guard utf8.contains(where: { $0 >= 0x80 || $0 == UInt8(ascii: "%") }) else { return self }
        return addingPercentEncoding(withAllowedCharacters: .urlPathAllowed) ?? self
    }
}

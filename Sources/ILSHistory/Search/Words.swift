import Foundation
import HostSystem

/// What counts as a word, for the index, for queries and for marking matches alike.
///
/// Case and accents are dropped. In scripts that are written without spaces each character is a word, so that a query
/// finds a run of them anywhere in a sentence.
enum Words {
    struct Word {
        let text: String
        /// In Unicode scalars.
        var place: Range<Int>
    }

    private static let folded = Locked<[Unicode.Scalar: String]>([:])

    private static let unspacedScripts: [ClosedRange<UInt32>] = [
        0x0E00...0x0EFF,  // Thai, Lao
        0x1100...0x11FF,  // the letters that Korean syllables consist of
        0x3005...0x3007, 0x3041...0x309A, 0x30A1...0x30FA, 0x30FC...0x30FF,  // Japanese
        0x3400...0x9FFF, 0x20000...0x3FFFF,  // Chinese characters
    ]

    /// Prepares text for SQLite's `ascii` tokenizer, which handles ASCII itself and treats all other
    /// characters as letters.
    static func forIndex(_ text: String) -> String {
        var text = text
        let bytes: [UInt8]? = text.withUTF8 { utf8 in
            guard utf8.contains(where: { $0 > 127 }) else { return nil }
            var (bytes, position) = ([UInt8](), 0)
            while let start = utf8[position...].firstIndex(where: { $0 > 127 }) {
                bytes += UnsafeBufferPointer(rebasing: utf8[position..<start])
                position = utf8[start...].firstIndex { $0 < 128 } ?? utf8.count
                for scalar in String(decoding: utf8[start..<position], as: UTF8.self).unicodeScalars {
                    bytes += fold(scalar).utf8
                }
            }
            return bytes + utf8[position...]
        }
        return bytes.map { String(decoding: $0, as: UTF8.self) } ?? text
    }

    static func list(in text: some Sequence<Unicode.Scalar>) -> [Word] {
        var (words, letters, place) = ([Word](), [UInt8](), 0..<0)
        func take(_ byte: UInt8, at position: Int) {
            if byte > 127 || isalnum(Int32(byte)) != 0 {
                place = (letters.isEmpty ? position : place.lowerBound)..<position + 1
                letters.append((0x41...0x5A).contains(byte) ? byte + 32 : byte)
            } else if !letters.isEmpty {
                words.append(Word(text: String(decoding: letters, as: UTF8.self), place: place))
                letters.removeAll(keepingCapacity: true)
            }
        }
        for (position, scalar) in text.enumerated() {
            guard !scalar.isASCII else {
                take(UInt8(scalar.value), at: position)
                continue
            }
            let plain = fold(scalar)
            // An accent that stands by itself belongs to the word before it.
            if plain.isEmpty, !letters.isEmpty { place = place.lowerBound..<position + 1 }
            for byte in plain.utf8 { take(byte, at: position) }
        }
        take(0x20, at: 0)
        return words
    }

    private static func fold(_ scalar: Unicode.Scalar) -> String {
        folded.withLock { cache in
            if let known = cache[scalar] { return known }
            // By way of upper case, `ß` becomes `ss` and a final sigma a plain one.
            let parts = String(scalar).decomposedStringWithCompatibilityMapping.uppercased().lowercased().unicodeScalars
            let plain = parts.map(foldPart).joined()
            if cache.count < 20_000 { cache[scalar] = plain }
            return plain
        }
    }

    private static func foldPart(_ scalar: Unicode.Scalar) -> String {
        if unspacedScripts.contains(where: { $0.contains(scalar.value) }) { return " \(scalar) " }
        if let plain = ["ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"][scalar] { return plain }
        let properties = scalar.properties
        if properties.generalCategory == .nonspacingMark { return "" }
        if properties.isEmojiPresentation { return " \(scalar) " }
        return properties.isAlphabetic || properties.numericType != nil ? String(scalar) : " "
    }
}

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
        /// Where the later parts of an identifier begin in `text`, in bytes.
        var partStarts: [Int] = []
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

    /// Like `forIndex`, followed by each identifier from its later parts on. `fetchUserProfile` adds `UserProfile` and
    /// `Profile`, which a query then matches as it matches any word.
    static func withIdentifierParts(_ text: String) -> String {
        var plain = forIndex(text)
        let parts = plain.withUTF8 { utf8 in
            var (parts, start, hasCapital) = ([UInt8](), 0, false)
            for end in 0...utf8.count {
                let byte = end < utf8.count ? utf8[end] : 0
                if byte > 127 || (byte | 32) &- 0x61 < 26 || byte &- 0x30 < 10 {
                    hasCapital = hasCapital || (isCapital(byte) && end > start)
                    continue
                }
                if hasCapital {
                    let word = UnsafeBufferPointer(rebasing: utf8[start..<end])
                    for part in partStarts(in: word) {
                        parts.append(0x20)
                        parts += word[part...]
                    }
                }
                (start, hasCapital) = (end + 1, false)
            }
            return parts
        }
        return parts.isEmpty ? plain : plain + String(decoding: parts, as: UTF8.self)
    }

    /// A part begins at a capital, unless that goes on an abbreviation. A very long word is data, and has no parts.
    private static func partStarts(in word: UnsafeBufferPointer<UInt8>) -> [Int] {
        guard word.count <= 64 else { return [] }
        return word.indices.dropFirst().dropLast().filter {
            isCapital(word[$0]) && (!isCapital(word[$0 - 1]) || word[$0 + 1] &- 0x61 < 26)
        }
    }

    private static func isCapital(_ byte: UInt8) -> Bool { byte &- 0x41 < 26 }

    static func list(in text: some Sequence<Unicode.Scalar>) -> [Word] {
        var (words, letters, place) = ([Word](), [UInt8](), 0..<0)
        func take(_ byte: UInt8, at position: Int) {
            if byte > 127 || isalnum(Int32(byte)) != 0 {
                place = (letters.isEmpty ? position : place.lowerBound)..<position + 1
                letters.append(byte)
            } else if !letters.isEmpty {
                let starts = letters.withUnsafeBufferPointer(partStarts)
                for index in letters.indices where isCapital(letters[index]) { letters[index] += 32 }
                words.append(Word(text: String(decoding: letters, as: UTF8.self), place: place, partStarts: starts))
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

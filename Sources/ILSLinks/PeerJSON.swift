import Foundation
import ILSShared

/// Decodes what another server has sent, which could be anything.
enum PeerJSON {
    private static let (depthLimit, valueLimit) = (160, 1_000_000)

    /// Counts, positions and amounts go into arithmetic that would trap on a negative or huge one. A tool's input may
    /// hold any number. So such numbers are first replaced by text, which decodes only where any value may stand.
    static func decode<Value: Decodable>(_ json: [UInt8]) throws -> Value {
        do {
            if let probe = try withoutOddNumbers(json) {
                _ = try WireFormat.decoder.decode(Value.self, from: Data(probe))
            }
            return try WireFormat.decoder.decode(Value.self, from: Data(json))
        } catch is DecodingError {
            throw PeerFailure.malformed("is not the JSON that was expected")
        }
    }

    /// Nil if it has none.
    private static func withoutOddNumbers(_ json: [UInt8]) throws -> [UInt8]? {
        var (odd, position, depth, values) = ([Range<Int>](), 0, 0, 0)
        while position < json.count {
            let start = position
            position += 1
            switch Unicode.Scalar(json[start]) {
            case "\"":
                while position < json.count, json[position] != UInt8(ascii: "\"") {
                    position += json[position] == UInt8(ascii: "\\") ? 2 : 1
                }
                position += 1
            case "{", "[": depth += 1
            case "}", "]": depth -= 1
            case ",": values += 1
            case "-", "0"..."9":
                while position < json.count, "0123456789+-.eE".utf8.contains(json[position]) { position += 1 }
                let lowest = json[..<start].suffix(11).elementsEqual(#""exitCode":"#.utf8) ? -255.0 : 0
                if !(lowest...1e14).contains(Double(String(decoding: json[start..<position], as: UTF8.self)) ?? -1) {
                    odd.append(start..<position)
                }
            // The decoder would take this for UTF-16, in which nothing above is found.
            case "\0": throw PeerFailure.malformed("is not UTF-8")
            default: break
            }
            guard depth <= depthLimit, values <= valueLimit else { throw PeerFailure.malformed("has too many values") }
        }
        guard let last = odd.last else { return nil }
        return zip([0] + odd.map(\.upperBound), odd).flatMap { json[$0..<$1.lowerBound] + #""?""#.utf8 }
            + json[last.upperBound...]
    }
}

import Foundation
import ILSShared

/// Masks the secrets in a JSON text, and restores them when the edited text is saved.
///
/// It scans only strings, numbers and brackets, so it also works on a broken file that the user has opened to fix.
package enum SecretJSON {
    /// A string or a number in the text.
    private struct Scalar {
        let range: Range<Int>
        /// The key path of the value, without array indices.
        let place: [String]
        let value: String
        let shown: String
        /// Distinguishes the value from others with the same mask and key path. It is the option before an argument, or
        /// the unmasked content of the array element (an object) that contains the value.
        var context = ""
        /// The start offset of the outermost object that contains the value and is an array element.
        let group: Int?

        var isHidden: Bool { shown != value }
    }

    package static func masked(_ text: String) -> String {
        let bytes = Array(text.utf8)
        return replacing(
            scalars(in: bytes).filter(\.isHidden).map { ($0.range, Array(JSONNode.string($0.shown).oneLine.utf8)) },
            in: bytes)
    }

    /// `path` is the key path of the value in its file.
    package static func masked(_ node: JSONNode, at path: [String]) -> JSONNode {
        (try? JSONDocument(text: masked(wrapped(node, at: path))))?.root[path] ?? .string(SecretText.mask)
    }

    package static func unmasked(_ node: JSONNode, from old: JSONNode?, at path: [String]) throws -> JSONNode {
        let text = try unmasked(wrapped(node, at: path), from: wrapped(old ?? .object(), at: path))
        return try JSONDocument(text: text).root[path] ?? node
    }

    /// Throws if a mask matches no original value or is ambiguous, rather than save a wrong value.
    package static func unmasked(_ text: String, from oldText: String) throws -> String {
        let (bytes, oldBytes) = (Array(text.utf8), Array(oldText.utf8))
        let old = scalars(in: oldBytes)
        let originals = Dictionary(grouping: old) { $0.place + [$0.shown] }
        let literals = Set(old.map { $0.place + [$0.value] })
        let hidden = old.filter(\.isHidden)
        let (hiddenPlaces, masks) = (Set(hidden.map(\.place)), Set(hidden.map(\.shown)))
        let starred = scalars(in: bytes).filter { $0.value.contains(SecretText.mask) }
        var replacements: [(Range<Int>, [UInt8])] = []
        for (key, peers) in Dictionary(grouping: starred, by: { $0.place + [$0.value] }) {
            for (position, scalar) in peers.enumerated() {
                if let alike = originals[key] {
                    guard let original = original(at: position, of: peers, among: alike) else {
                        throw refusal(of: scalar)
                    }
                    replacements.append((scalar.range, Array(oldBytes[original.range])))
                } else if !literals.contains(key),
                    scalar.value == SecretText.mask || hiddenPlaces.contains(scalar.place)
                        || masks.contains(scalar.value)
                {
                    throw refusal(of: scalar)
                }
            }
        }
        return replacing(replacements.sorted { $0.0.lowerBound < $1.0.lowerBound }, in: bytes)
    }

    /// The values that masking hides, and their hidden parts, such as the token after `Bearer`. Longest first.
    package static func hiddenValues(in node: JSONNode, at path: [String]) -> [String] {
        scalars(in: Array(wrapped(node, at: path).utf8)).filter(\.isHidden).flatMap { secret in
            let parts = secret.value.split(whereSeparator: " :@=&;,\"".contains).map(String.init)
            return [secret.value] + parts.filter { $0.count >= 8 && !secret.shown.contains($0) }
        }.sorted { $0.count > $1.count }
    }

    /// Finds the original value of a mask. `peers` are the identical masks at one key path of the new text, and `alike`
    /// are the values of the old text that have this mask and key path.
    private static func original(at position: Int, of peers: [Scalar], among alike: [Scalar]) -> Scalar? {
        let (scalar, isSameCount) = (peers[position], peers.count == alike.count)
        if isSameCount, alike[position].context == scalar.context { return alike[position] }
        let inContext = scalar.context.isEmpty ? [] : alike.filter { $0.context == scalar.context }
        for candidates in [alike, inContext] where Set(candidates.map(\.value)).count == 1 { return candidates[0] }
        return nil
    }

    private static func refusal(of scalar: Scalar) -> APIError {
        APIError(
            .validation,
            "ILS cannot tell which secret the \(SecretText.mask) in \(scalar.place.joined(separator: ".")) stands for, "
                + "since it was moved or edited, or one like it was. Enter the real value there, or undo that edit.")
    }

    /// The ranges are in order.
    private static func replacing(_ replacements: [(Range<Int>, [UInt8])], in bytes: [UInt8]) -> String {
        var (result, position) = ([UInt8](), 0)
        for (range, replacement) in replacements {
            result += bytes[position..<range.lowerBound] + replacement
            position = range.upperBound
        }
        return String(decoding: result + bytes[position...], as: UTF8.self)
    }

    private static func wrapped(_ node: JSONNode, at path: [String]) -> String {
        path.reversed().reduce(node) { .object([($1, $0)]) }.oneLine
    }

    private static func scalars(in bytes: [UInt8]) -> [Scalar] {
        var (found, containers, position) = ([Scalar](), [(key: String?, isList: Bool, group: Int?)](), 0)
        var key: String?
        var previous: String?
        while position < bytes.count {
            let (start, first) = (position, Unicode.Scalar(bytes[position]))
            position += 1
            switch first {
            case "{", "[":
                let group = containers.last?.group ?? (containers.last?.isList == true ? start : nil)
                containers.append((key.take(), first == "[", group))
                previous = nil
            case "}", "]": (key, previous, containers) = (nil, nil, containers.dropLast())
            case ",": key = nil
            case "\"", "-", "0"..."9":
                position =
                    first == "\"" ? endOfString(in: bytes, from: position) : endOfNumber(in: bytes, from: position)
                let token = bytes[start..<position]
                let value = first == "\"" ? JSONNode.unquoted(token) : String(decoding: token, as: UTF8.self)
                guard bytes[position...].first(where: { !TextEncoding.isSpace($0) }) != UInt8(ascii: ":") else {
                    key = value
                    continue
                }
                // No file of Claude Code's is nested this deep, and a hostile one must not cost quadratic time.
                let path = containers.suffix(16).compactMap(\.key)
                let shown = SecretPlaces.masked(value, key: key, in: path, after: previous)
                let option = key == nil && previous?.hasPrefix("-") == true ? previous : nil
                found.append(
                    Scalar(
                        range: start..<position, place: path + [key].compactMap(\.self), value: value, shown: shown,
                        context: option ?? "", group: containers.last?.group))
                previous = shown
            default: break
            }
        }
        // Masks are left out, so that a text and its masked form give the same contexts.
        let groups = Dictionary(grouping: found.filter { $0.group != nil }, by: \.group).mapValues {
            $0.filter { !$0.shown.contains(SecretText.mask) }.map(\.shown).joined(separator: "\0")
        }
        for index in found.indices { found[index].context = groups[found[index].group] ?? found[index].context }
        return found
    }

    private static func endOfString(in bytes: [UInt8], from start: Int) -> Int {
        var position = start
        while position < bytes.count, bytes[position] != 0x0A {
            if bytes[position] == UInt8(ascii: "\"") { return position + 1 }
            let escapesNext = bytes[position] == UInt8(ascii: "\\") && bytes.dropFirst(position + 1).first != 0x0A
            position += escapesNext ? 2 : 1
        }
        return min(position, bytes.count)
    }

    private static func endOfNumber(in bytes: [UInt8], from start: Int) -> Int {
        bytes[start...].firstIndex { !"0123456789+-.eE".utf8.contains($0) } ?? bytes.count
    }
}

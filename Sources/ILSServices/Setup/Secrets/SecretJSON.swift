import Foundation
import ILSShared

/// Masks the secrets in a JSON text, and puts them back when the text returns.
///
/// It looks only at strings and brackets, so it also works on a broken file that is opened to be mended.
enum SecretJSON {
    private struct Secret {
        let range: Range<Int>
        /// The names of its container and itself.
        let place: [String]
        /// The string before it, as shown. It tells apart secrets in the same place, such as two arguments.
        let neighbor: String
        let value: String
        let shown: String
    }

    static func masked(_ text: String) -> String {
        var bytes = Array(text.utf8)
        for secret in secrets(in: bytes).reversed() where secret.shown != secret.value {
            bytes.replaceSubrange(secret.range, with: JSONNode.string(secret.shown).oneLine.utf8)
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// `path` is where the value stands in its file.
    static func masked(_ node: JSONNode, at path: [String]) -> JSONNode {
        (try? JSONDocument(text: masked(wrapped(node, at: path))))?.root[path] ?? .string(SecretText.mask)
    }

    static func unmasked(_ node: JSONNode, from old: JSONNode?, at path: [String]) throws -> JSONNode {
        let text = try unmasked(wrapped(node, at: path), from: wrapped(old ?? .object(), at: path))
        return try JSONDocument(text: text).root[path] ?? node
    }

    /// Refuses a mask that stands for nothing known, which would otherwise be saved as the secret.
    static func unmasked(_ text: String, from oldText: String) throws -> String {
        var bytes = Array(text.utf8)
        let oldBytes = Array(oldText.utf8)
        let (old, new) = (secrets(in: oldBytes), secrets(in: bytes))
        for secret in new.reversed() where secret.value.contains(SecretText.mask) {
            guard secret.value == secret.shown, let original = original(of: secret, among: new, in: old) else {
                guard isLeftOverMask(secret, from: old) else { continue }
                throw APIError(
                    .validation,
                    "The \(SecretText.mask) in \(secret.place.filter { !$0.isEmpty }.joined(separator: ".")) was moved "
                        + "or edited, so ILS cannot tell which secret it stands for. Enter the real value.")
            }
            bytes.replaceSubrange(secret.range, with: oldBytes[original.range])
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// The values that masking hides, and their hidden parts, such as the token after `Bearer`. Longest first.
    static func hiddenValues(in node: JSONNode, at path: [String]) -> [String] {
        secrets(in: Array(wrapped(node, at: path).utf8)).flatMap { secret in
            let parts = secret.value.split(whereSeparator: " :@=&;,\"".contains).map(String.init)
            return [secret.value] + parts.filter { $0.count >= 8 && !secret.shown.contains($0) }
        }.sorted { $0.count > $1.count }
    }

    /// Otherwise they are just stars, as in `echo ***`.
    private static func isLeftOverMask(_ secret: Secret, from old: [Secret]) -> Bool {
        guard !old.contains(where: { $0.place == secret.place && $0.value == secret.value }) else { return false }
        return secret.value == SecretText.mask || old.contains { $0.place == secret.place || $0.shown == secret.value }
    }

    private static func wrapped(_ node: JSONNode, at path: [String]) -> String {
        path.reversed().reduce(node) { .object([($1, $0)]) }.oneLine
    }

    private static func original(of secret: Secret, among new: [Secret], in old: [Secret]) -> Secret? {
        let isAlike = { (other: Secret) in other.place == secret.place && other.shown == secret.shown }
        let alike = old.filter(isAlike)
        for candidates in [alike, alike.filter { $0.neighbor == secret.neighbor }] {
            if Set(candidates.map(\.value)).count == 1 { return candidates[0] }
        }
        let peers = new.filter(isAlike)
        guard peers.count == alike.count else { return nil }
        return zip(peers, alike).first { $0.0.range == secret.range }?.1
    }

    private static func secrets(in bytes: [UInt8]) -> [Secret] {
        var (found, path, previous, position) = ([Secret](), [String](), "", 0)
        var key: String?
        while position < bytes.count {
            let start = position
            position += 1
            switch Unicode.Scalar(bytes[start]) {
            case "{", "[": path.append(key.take() ?? "")
            case "}", "]": (key, path) = (nil, path.dropLast())
            case ",": key = nil
            case "\"":
                position = endOfString(in: bytes, from: position)
                let value = JSONNode.unquoted(bytes[start..<position])
                guard bytes[position...].first(where: { !TextEncoding.isSpace($0) }) != UInt8(ascii: ":") else {
                    key = value
                    continue
                }
                let shown = shown(value, key: key, in: path, after: previous)
                if shown.contains(SecretText.mask), shown != value || isMaskedForm(value) {
                    let place = [path.last ?? "", key ?? ""]
                    found.append(
                        Secret(range: start..<position, place: place, neighbor: previous, value: value, shown: shown))
                }
                previous = shown
            default: break
            }
        }
        return found
    }

    /// Whether its stars stand where a secret would, and are not just part of some text.
    private static func isMaskedForm(_ value: String) -> Bool {
        let filled = value.replacingOccurrences(of: SecretText.mask, with: "sk-" + String(repeating: "0", count: 20))
        return SecretText.masked(filled) != filled
    }

    private static func endOfString(in bytes: [UInt8], from start: Int) -> Int {
        var position = start
        while position < bytes.count, bytes[position] != 0x0A {
            if bytes[position] == UInt8(ascii: "\"") { return position + 1 }
            position += bytes[position] == UInt8(ascii: "\\") ? 2 : 1
        }
        return min(position, bytes.count)
    }

    /// A server's variables and all headers are hidden whatever their names. Elsewhere the name decides.
    private static func shown(_ value: String, key: String?, in path: [String], after previous: String) -> String {
        guard !value.isEmpty, !SecretText.isReference(value) else { return value }
        let isAlwaysHidden = path.last == "headers" || (path.last == "env" && path.contains("mcpServers"))
        // There, the keys are the names of skills.
        let isNamedSecret = path.last != "skillOverrides" && key.map(SecretText.isSecretName) == true
        let isAnnounced = path.last == "args" && SecretText.announcesSecret(previous) && !value.hasPrefix("-")
        return isAlwaysHidden || isNamedSecret || isAnnounced ? SecretText.mask : SecretText.masked(value)
    }
}

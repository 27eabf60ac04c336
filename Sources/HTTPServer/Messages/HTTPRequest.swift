import Foundation

package struct HTTPRequest: Sendable {
    package var method: String
    /// The path as it was sent, still percent-encoded.
    package var path: String
    package var query: [String: String]
    /// By lower-case name.
    package var headers: [String: String]
    package var body: [UInt8] = []
    /// The values of the route's `:name` segments.
    package var parameters: [String: String] = [:]
    package var peerAddress = ""
    package var isTLS = false

    package init(method: String, path: String, query: [String: String] = [:], headers: [String: String] = [:]) {
        self.method = method
        self.path = path
        self.query = query
        self.headers = headers
    }

    package func cookie(_ name: String) -> String? {
        let pairs = (headers["cookie"] ?? "").split(separator: ";").map { $0.drop { $0 == " " } }
        return pairs.first { $0.hasPrefix(name + "=") }.map { String($0.dropFirst(name.count + 1)) }
    }

    /// The body as the fields of an HTML form.
    package var form: [String: String] {
        let pairs = body.split(separator: UInt8(ascii: "&")).map { field in
            let parts = field.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
            return (PercentEncoding.decodeField(parts[0]), PercentEncoding.decodeField(parts.dropFirst().joined()))
        }
        return Dictionary(pairs) { _, last in last }
    }

    package var asksForWebSocket: Bool { headers["upgrade"]?.lowercased() == "websocket" }

    var acceptsGzip: Bool {
        (headers["accept-encoding"] ?? "").lowercased().filter { $0 != " " }.split(separator: ",").contains { entry in
            entry == "gzip" || (entry.hasPrefix("gzip;q=") && Double(entry.dropFirst(7)) != 0)
        }
    }
}

package enum PercentEncoding {
    /// Encodes all but unreserved characters, which is right for both a path segment and a query value.
    package static func encode(_ text: String) -> String {
        text.utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            let isUnreserved = byte < 128 && (character.isLetter || character.isNumber || "-._~".contains(character))
            return isUnreserved ? String(character) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16).uppercased()
        }.joined()
    }

    /// A `%` that starts no escape stays as it is, and invalid UTF-8 becomes U+FFFD.
    static func decode(_ text: some Sequence<UInt8>) -> String {
        let input = Array(text)
        var output: [UInt8] = []
        var index = 0
        while index < input.count {
            if input[index] == UInt8(ascii: "%"), index + 2 < input.count,
                let high = digit(input[index + 1]), let low = digit(input[index + 2])
            {
                output.append(high << 4 | low)
                index += 3
            } else {
                output.append(input[index])
                index += 1
            }
        }
        return String(decoding: output, as: UTF8.self)
    }

    /// In queries and forms, `+` is a space.
    static func decodeField(_ text: some Sequence<UInt8>) -> String {
        decode(text.map { $0 == UInt8(ascii: "+") ? UInt8(ascii: " ") : $0 })
    }

    private static func digit(_ byte: UInt8) -> UInt8? {
        Character(Unicode.Scalar(byte)).hexDigitValue.map(UInt8.init)
    }
}

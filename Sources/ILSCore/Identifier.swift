import Cryptography
import Foundation
import ILSShared

/// Ids are UUIDs in lower case, as Claude Code writes them.
package enum Identifier {
    package static func make() -> String { UUID().uuidString.lowercased() }

    /// Accepts either case.
    package static func parse(_ text: String, as field: String) throws(APIError) -> String {
        guard let id = UUID(uuidString: text) else { throw APIError(.badRequest, "The \(field) is not a valid UUID.") }
        return id.uuidString.lowercased()
    }

    /// The same text always gives the same id: a version 8 UUID from its SHA-256.
    package static func derived(from text: String) -> String {
        var bytes = Array(Digest.sha256(text.utf8).prefix(16))
        bytes[6] = bytes[6] & 0x0F | 0x80
        bytes[8] = bytes[8] & 0x3F | 0x80
        return [0..<4, 4..<6, 6..<8, 8..<10, 10..<16].map { bytes[$0].hex }.joined(separator: "-")
    }
}

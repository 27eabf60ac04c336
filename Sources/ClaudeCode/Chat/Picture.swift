import Foundation
import HostSystem
import ILSShared

/// A file with a picture of a kind that the model can look at.
package struct Picture: Equatable, Sendable {
    package let path: String

    package init(path: String) { self.path = path }

    /// Nil for anything else. A name or a declared type can be wrong, and the model's API refuses a mismatch.
    package static func mediaType(of bytes: some Collection<UInt8>) -> String? {
        if bytes.starts(with: [0x89, 0x50, 0x4E, 0x47]) { return "image/png" }
        if bytes.starts(with: [0xFF, 0xD8, 0xFF]) { return "image/jpeg" }
        if bytes.starts(with: "GIF87a".utf8) || bytes.starts(with: "GIF89a".utf8) { return "image/gif" }
        return bytes.starts(with: "RIFF".utf8) && bytes.dropFirst(8).starts(with: "WEBP".utf8) ? "image/webp" : nil
    }

    /// Blocks the calling thread.
    var block: JSONValue? {
        guard let bytes = try? Files.bytes(of: path), let type = Self.mediaType(of: bytes) else { return nil }
        let data = Data(bytes).base64EncodedString()
        return ["type": "image", "source": ["type": "base64", "media_type": .string(type), "data": .string(data)]]
    }
}

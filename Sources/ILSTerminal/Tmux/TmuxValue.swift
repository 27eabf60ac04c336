import Foundation
import ILSShared

/// Encodes values so that tmux does not interpret them.
enum TmuxValue {
    static func encode(_ value: some Encodable) -> String {
        (try? WireFormat.encoder.encode(value))?.base64EncodedString() ?? ""
    }

    static func decode<Value: Decodable>(_ text: Substring) -> Value? {
        Data(base64Encoded: String(text)).flatMap { try? WireFormat.decoder.decode(Value.self, from: $0) }
    }

    /// One argument of a control client's command, with every byte in octal.
    static func quoted(_ bytes: [UInt8]) -> String {
        var text = [UInt8(ascii: "\"")]
        text.reserveCapacity(bytes.count * 4 + 2)
        for byte in bytes { text += [0x5C, 0x30 + byte >> 6, 0x30 + (byte >> 3) & 7, 0x30 + byte & 7] }
        return String(decoding: text, as: UTF8.self) + "\""
    }
}

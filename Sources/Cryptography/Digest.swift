import CCrypto
import Foundation

package enum Digest {
    package static func sha256(_ bytes: some Sequence<UInt8>) -> [UInt8] {
        let input = Array(bytes)
        var digest = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_LENGTH))
        var state = SHA256_CTX()
        SHA256_Init(&state)
        SHA256_Update(&state, input, input.count)
        SHA256_Final(&digest, &state)
        return digest
    }

    /// Broken as a hash, but the WebSocket handshake prescribes it.
    package static func sha1(_ bytes: some Sequence<UInt8>) -> [UInt8] {
        let input = Array(bytes)
        var digest = [UInt8](repeating: 0, count: Int(SHA_DIGEST_LENGTH))
        var state = SHA_CTX()
        SHA1_Init(&state)
        SHA1_Update(&state, input, input.count)
        SHA1_Final(&digest, &state)
        return digest
    }
}

extension Sequence<UInt8> {
    package var hex: String {
        map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
    }

    package var base64URL: String {
        Data(self).base64EncodedString().replacing("+", with: "-").replacing("/", with: "_").replacing("=", with: "")
    }
}

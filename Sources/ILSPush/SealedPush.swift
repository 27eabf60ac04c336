import Foundation
import ILSShared

#if canImport(CryptoKit)
    import CryptoKit
#else
    import Cryptography
#endif

/// A message that only one phone can read. It stands under `ils` in the push's payload.
public struct SealedPush: Codable, Hashable, Sendable {
    package let keyName: String
    /// AES-GCM: the nonce, the ciphertext and the tag.
    package var sealed: Data

    package init(_ message: PushMessage, key: Data, keyName: String) throws {
        self.keyName = keyName
        let plain = try WireFormat.encoder.encode(message)
        #if canImport(CryptoKit)
            sealed = try AES.GCM.seal(plain, using: SymmetricKey(data: key)).combined ?? Data()
        #else
            let nonce = SecureRandom.bytes(12)
            sealed = Data(try nonce + AESGCM.seal(Array(plain), key: Array(key), nonce: nonce))
        #endif
    }

    public init?(userInfo: [AnyHashable: Any]) {
        guard let fields = userInfo["ils"] as? [String: String], let keyName = fields["keyName"],
            let sealed = fields["sealed"].flatMap({ Data(base64Encoded: $0) })
        else { return nil }
        (self.keyName, self.sealed) = (keyName, sealed)
    }

    func open(with key: Data) throws -> PushMessage {
        #if canImport(CryptoKit)
            let plain = try AES.GCM.open(AES.GCM.SealedBox(combined: sealed), using: SymmetricKey(data: key))
        #else
            let plain = Data(
                try AESGCM.open(Array(sealed.dropFirst(12)), key: Array(key), nonce: Array(sealed.prefix(12))))
        #endif
        return try WireFormat.decoder.decode(PushMessage.self, from: plain)
    }
}

import CCrypto

/// Message encryption for Web Push (RFC 8291), in one `aes128gcm` record (RFC 8188).
package enum PushEncryption {
    /// `point` and `authSecret` are the subscription's `p256dh` and `auth`.
    package static func seal(_ message: [UInt8], for point: [UInt8], authSecret: [UInt8]) throws -> [UInt8] {
        let (own, salt) = (try P256Key(), SecureRandom.bytes(16))
        let ownPoint = try own.publicPoint()
        let info = Array("WebPush: info\0".utf8) + point + ownPoint
        let material = try derive(32, from: own.sharedSecret(with: point), salt: authSecret, info: info)
        let key = try derive(16, from: material, salt: salt, info: Array("Content-Encoding: aes128gcm\0".utf8))
        let nonce = try derive(12, from: material, salt: salt, info: Array("Content-Encoding: nonce\0".utf8))
        let recordSize: [UInt8] = [0, 0, 0x10, 0]
        let lastRecordMark: [UInt8] = [2]
        let header = salt + recordSize + [UInt8(ownPoint.count)] + ownPoint
        return try header + AESGCM.seal(message + lastRecordMark, key: key, nonce: nonce)
    }

    /// HKDF, for no more than one block of output.
    private static func derive(_ count: Int, from secret: [UInt8], salt: [UInt8], info: [UInt8]) throws -> [UInt8] {
        Array(try hmac(of: info + [1], key: hmac(of: secret, key: salt)).prefix(count))
    }

    private static func hmac(of message: [UInt8], key: [UInt8]) throws -> [UInt8] {
        var code = [UInt8](repeating: 0, count: 32)
        guard HMAC(EVP_sha256(), key, Int32(key.count), message, message.count, &code, nil) != nil else {
            throw CryptographyError()
        }
        return code
    }
}

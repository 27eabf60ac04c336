import CCrypto

/// A libcrypto call failed, because a key or point is invalid or memory ran out.
struct CryptographyError: Error {
    static func check(_ results: Int32...) throws {
        guard results.allSatisfy({ $0 == 1 }) else { throw CryptographyError() }
    }
}

/// A private key on the curve P-256.
package final class P256Key {
    /// The DER prefix that turns an uncompressed point into an X.509 public key.
    private static let publicKeyHeader: [UInt8] = [
        0x30, 0x59, 0x30, 0x13, 0x06, 0x07, 0x2A, 0x86, 0x48, 0xCE, 0x3D, 0x02, 0x01, 0x06, 0x08, 0x2A, 0x86, 0x48,
        0xCE,
        0x3D, 0x03, 0x01, 0x07, 0x03, 0x42, 0x00,
    ]

    let key: OpaquePointer

    /// Generates a new key.
    package init() throws {
        guard let context = EVP_PKEY_CTX_new_from_name(nil, "EC", nil) else { throw CryptographyError() }
        defer { EVP_PKEY_CTX_free(context) }
        var made: OpaquePointer?
        try CryptographyError.check(
            EVP_PKEY_keygen_init(context), EVP_PKEY_CTX_set_group_name(context, "P-256"),
            EVP_PKEY_generate(context, &made))
        guard let made else { throw CryptographyError() }
        key = made
    }

    package init(der: [UInt8]) throws { key = try Self.decode(der, with: d2i_AutoPrivateKey) }

    package init(pem: String) throws {
        key = try PEM.read(pem) { PEM_read_bio_PrivateKey($0, nil, PEM.noPassphrase, nil) }
    }

    deinit { EVP_PKEY_free(key) }

    package func pem() throws -> String {
        try PEM.write { PEM_write_bio_PrivateKey($0, key, nil, nil, 0, nil, nil) }
    }

    /// Its public half as a certificate holds it: a SubjectPublicKeyInfo in DER.
    package func publicKeyInfo() throws -> [UInt8] { Self.publicKeyHeader + (try publicPoint()) }

    package func der() throws -> [UInt8] {
        let count = Int(i2d_PrivateKey(key, nil))
        guard count > 0 else { throw CryptographyError() }
        return [UInt8](unsafeUninitializedCapacity: count) { buffer, length in
            var cursor = buffer.baseAddress
            length = max(0, Int(i2d_PrivateKey(key, &cursor)))
        }
    }

    /// Its public half, as an uncompressed point.
    package func publicPoint() throws -> [UInt8] {
        var point = [UInt8](repeating: 0, count: 65)
        try CryptographyError.check(EVP_PKEY_get_octet_string_param(key, "encoded-pub-key", &point, 65, nil))
        return point
    }

    /// ECDH. It fails for a point that is not on the curve.
    package func sharedSecret(with point: [UInt8]) throws -> [UInt8] {
        guard point.count == 65 else { throw CryptographyError() }
        let peer = try Self.decode(Self.publicKeyHeader + point, with: d2i_PUBKEY)
        defer { EVP_PKEY_free(peer) }
        guard let context = EVP_PKEY_CTX_new(key, nil) else { throw CryptographyError() }
        defer { EVP_PKEY_CTX_free(context) }
        var (secret, count) = ([UInt8](repeating: 0, count: 32), 32)
        try CryptographyError.check(
            EVP_PKEY_derive_init(context), EVP_PKEY_derive_set_peer(context, peer),
            EVP_PKEY_derive(context, &secret, &count))
        return secret
    }

    /// Signs with ECDSA and SHA-256. The result is `r` and `s` concatenated, as a JSON Web Token requires.
    package func signature(of message: [UInt8]) throws -> [UInt8] {
        guard let context = EVP_MD_CTX_new() else { throw CryptographyError() }
        defer { EVP_MD_CTX_free(context) }
        var (der, count) = ([UInt8](repeating: 0, count: 72), 72)
        try CryptographyError.check(EVP_DigestSignInit(context, nil, EVP_sha256(), nil, key))
        try CryptographyError.check(EVP_DigestSign(context, &der, &count, message, message.count))
        let signature = try Self.decode(Array(der[..<count]), with: d2i_ECDSA_SIG)
        defer { ECDSA_SIG_free(signature) }
        return [ECDSA_SIG_get0_r(signature), ECDSA_SIG_get0_s(signature)].flatMap { number in
            var bytes = [UInt8](repeating: 0, count: 32)
            BN_bn2binpad(number, &bytes, 32)
            return bytes
        }
    }

    private static func decode(
        _ der: [UInt8],
        with read: (UnsafeMutablePointer<OpaquePointer?>?, UnsafeMutablePointer<UnsafePointer<UInt8>?>?, Int) ->
            OpaquePointer?
    ) throws -> OpaquePointer {
        try der.withUnsafeBufferPointer { buffer in
            var cursor = buffer.baseAddress
            guard let decoded = read(nil, &cursor, buffer.count) else { throw CryptographyError() }
            return decoded
        }
    }
}

import CCrypto

/// AES-GCM with a key of 16 or 32 bytes, a nonce of 12, and the tag of 16 after the ciphertext.
package enum AESGCM {
    package static func seal(_ plain: [UInt8], key: [UInt8], nonce: [UInt8]) throws -> [UInt8] {
        var tag = [UInt8](repeating: 0, count: 16)
        let sealed = try transform(plain, key: key, nonce: nonce, tag: &tag, seals: true)
        return sealed + tag
    }

    /// It fails if a single bit has changed.
    package static func open(_ sealed: [UInt8], key: [UInt8], nonce: [UInt8]) throws -> [UInt8] {
        var tag = Array(sealed.suffix(16))
        return try transform(Array(sealed.dropLast(16)), key: key, nonce: nonce, tag: &tag, seals: false)
    }

    private static func transform(_ input: [UInt8], key: [UInt8], nonce: [UInt8], tag: inout [UInt8], seals: Bool)
        throws -> [UInt8]
    {
        guard [16, 32].contains(key.count), nonce.count == 12, tag.count == 16, let context = EVP_CIPHER_CTX_new()
        else { throw CryptographyError() }
        defer { EVP_CIPHER_CTX_free(context) }
        var (output, nothing, count) = (input, [UInt8](repeating: 0, count: 16), Int32(0))
        try CryptographyError.check(
            EVP_CipherInit_ex(
                context, key.count == 16 ? EVP_aes_128_gcm() : EVP_aes_256_gcm(), nil, key, nonce, seals ? 1 : 0),
            EVP_CipherUpdate(context, &output, &count, input, Int32(input.count)),
            seals ? 1 : EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_TAG, 16, &tag),
            EVP_CipherFinal_ex(context, &nothing, &count),
            seals ? EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, 16, &tag) : 1)
        return output
    }
}

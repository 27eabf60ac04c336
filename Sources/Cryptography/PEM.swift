import CCrypto

/// Passes text to and from libcrypto's PEM functions.
enum PEM {
    /// Stands in for the prompt that libcrypto would show in the terminal.
    static let noPassphrase:
        @convention(c) (UnsafeMutablePointer<CChar>?, Int32, Int32, UnsafeMutableRawPointer?) -> Int32 = { _, _, _, _ in
            -1
        }

    static func read(_ text: String, with read: (OpaquePointer) -> OpaquePointer?) throws -> OpaquePointer {
        guard let buffer = BIO_new(BIO_s_mem()) else { throw CryptographyError() }
        defer { BIO_free(buffer) }
        BIO_puts(buffer, text)
        guard let value = read(buffer) else { throw CryptographyError() }
        return value
    }

    static func write(with write: (OpaquePointer) -> Int32) throws -> String {
        guard let buffer = BIO_new(BIO_s_mem()) else { throw CryptographyError() }
        defer { BIO_free(buffer) }
        try CryptographyError.check(write(buffer))
        var bytes = [UInt8](repeating: 0, count: BIO_ctrl_pending(buffer))
        BIO_read(buffer, &bytes, Int32(bytes.count))
        return String(decoding: bytes, as: UTF8.self)
    }
}

import CCrypto
import Foundation

/// An X.509 certificate. It never changes, so any thread may use it.
package final class Certificate: @unchecked Sendable {
    /// What a new certificate says.
    package struct Draft {
        let name: String
        let validity: ClosedRange<Date>
        /// Names and values as in OpenSSL's `x509v3_config`.
        let extensions: KeyValuePairs<String, String>

        package init(name: String, validity: ClosedRange<Date>, extensions: KeyValuePairs<String, String>) {
            (self.name, self.validity, self.extensions) = (name, validity, extensions)
        }
    }

    private let certificate: OpaquePointer

    /// Reads the first certificate in the text.
    package init(pem: String) throws {
        certificate = try PEM.read(pem) { PEM_read_bio_X509($0, nil, PEM.noPassphrase, nil) }
    }

    /// Certifies `key`. Without an issuer, the certificate signs itself.
    package init(_ draft: Draft, for key: P256Key, issuer: (certificate: Certificate, key: P256Key)?) throws {
        guard let made = X509_new() else { throw CryptographyError() }
        certificate = made
        let signer = issuer?.certificate.certificate ?? made
        ASN1_TIME_set(X509_getm_notBefore(made), Int(draft.validity.lowerBound.timeIntervalSince1970))
        ASN1_TIME_set(X509_getm_notAfter(made), Int(draft.validity.upperBound.timeIntervalSince1970))
        try CryptographyError.check(
            X509_set_version(made, Int(X509_VERSION_3)),
            ASN1_INTEGER_set_uint64(X509_get_serialNumber(made), .random(in: 1 ... .max)),
            X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_UTF8, draft.name, -1, -1, 0),
            X509_set_issuer_name(made, X509_get_subject_name(signer)), X509_set_pubkey(made, key.key))
        var context = X509V3_CTX()
        X509V3_set_ctx(&context, signer, made, nil, nil, 0)
        let identifiers = [("subjectKeyIdentifier", "hash"), ("authorityKeyIdentifier", "keyid")]
        for (name, value) in draft.extensions.map({ ($0, $1) }) + identifiers {
            guard let entry = X509V3_EXT_nconf(nil, &context, name, value) else { throw CryptographyError() }
            defer { X509_EXTENSION_free(entry) }
            try CryptographyError.check(X509_add_ext(made, entry, -1))
        }
        guard X509_sign(made, (issuer?.key ?? key).key, EVP_sha256()) > 0 else { throw CryptographyError() }
    }

    deinit { X509_free(certificate) }

    package func pem() throws -> String { try PEM.write { PEM_write_bio_X509($0, certificate) } }

    package var der: [UInt8] {
        [UInt8](unsafeUninitializedCapacity: max(0, Int(i2d_X509(certificate, nil)))) { buffer, length in
            var cursor = buffer.baseAddress
            length = max(0, Int(i2d_X509(certificate, &cursor)))
        }
    }

    package var start: Date { Self.date(X509_get0_notBefore(certificate)) }
    package var expiry: Date { Self.date(X509_get0_notAfter(certificate)) }

    /// Whether it certifies this key, which may be of any kind. Throws if the text is no key, or has a passphrase.
    package func belongs(toKey pem: String) throws -> Bool {
        let key = try PEM.read(pem) { PEM_read_bio_PrivateKey($0, nil, PEM.noPassphrase, nil) }
        defer { EVP_PKEY_free(key) }
        return X509_check_private_key(certificate, key) == 1
    }

    package func isSigned(by issuer: Certificate) -> Bool {
        X509_verify(certificate, X509_get0_pubkey(issuer.certificate)) == 1
    }

    package func isValid(forHost name: String) -> Bool { X509_check_host(certificate, name, 0, 0, nil) == 1 }

    /// Whether its name constraints allow all names and addresses of the other certificate.
    package func permits(_ other: Certificate) -> Bool {
        guard let found = X509_get_ext_d2i(certificate, NID_name_constraints, nil, nil) else { return true }
        let constraints = found.assumingMemoryBound(to: NAME_CONSTRAINTS.self)
        defer { NAME_CONSTRAINTS_free(constraints) }
        // This parses the extensions. The check would otherwise see no names, and pass.
        X509_check_purpose(other.certificate, -1, 0)
        return NAME_CONSTRAINTS_check(other.certificate, constraints) == X509_V_OK
    }

    private static func date(_ time: UnsafePointer<ASN1_TIME>?) -> Date {
        var parts = tm()
        return ASN1_TIME_to_tm(time, &parts) == 1 ? Date(timeIntervalSince1970: Double(timegm(&parts))) : .distantPast
    }
}

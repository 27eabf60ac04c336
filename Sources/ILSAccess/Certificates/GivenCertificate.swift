import Cryptography
import Foundation

/// The certificate and key that the user has named with `--tls-cert` and `--tls-key`.
package struct GivenCertificate: Sendable {
    package let chain: String
    package let key: String
    let leaf: Certificate

    /// Throws a sentence that names the file at fault. Blocks the calling thread.
    package init(certificate path: String, key keyPath: String, now: Date) throws {
        leaf = try CertificateFiles.certificate(at: path, now: now)
        key = try CertificateFiles.key(at: keyPath, of: leaf, from: path)
        chain = try CertificateFiles.text(at: path)
    }
}

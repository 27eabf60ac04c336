import Cryptography
import Foundation
import HostSystem
import ILSShared

/// Reads certificates and keys from files, and names whatever makes one unusable.
enum CertificateFiles {
    /// Blocks the calling thread.
    static func certificate(at path: String, now: Date) throws(APIError) -> Certificate {
        guard let certificate = try? Certificate(pem: try text(at: path)) else {
            _ = try text(at: path)
            throw APIError(.unavailable, "\(path) does not hold a PEM certificate.")
        }
        guard certificate.expiry > now else {
            throw APIError(.unavailable, "The certificate \(path) expired on \(day(certificate.expiry)).")
        }
        guard certificate.start <= now else {
            throw APIError(
                .unavailable, "The certificate \(path) is not valid before \(day(certificate.start)). Check the clock.")
        }
        return certificate
    }

    /// The PEM text of the key that the certificate at `certificatePath` is for. Blocks the calling thread.
    static func key(at path: String, of certificate: Certificate, from certificatePath: String) throws(APIError)
        -> String
    {
        let pem = try text(at: path)
        guard let isMatch = try? certificate.belongs(toKey: pem) else {
            throw APIError(.unavailable, "\(path) does not hold a PEM key without a passphrase.")
        }
        guard isMatch else {
            throw APIError(
                .unavailable, "The key \(path) and the certificate \(certificatePath) do not belong together.")
        }
        return pem
    }

    static func text(at path: String) throws(APIError) -> String {
        do { return try Files.text(of: path) } catch { throw APIError(.unavailable, "\(error)") }
    }

    static func day(_ date: Date) -> String { date.formatted(.iso8601.year().month().day()) }
}

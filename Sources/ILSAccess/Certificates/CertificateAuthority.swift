import Cryptography
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// ILS's own certificate chain, in the data folder. Every method blocks the calling thread.
///
/// A device that trusts the root must not thereby trust this machine for the whole web. So the root signs one
/// intermediate, which is limited to this machine's names and to private addresses, and its key is never stored. The
/// limits stand on the intermediate too because some browsers ignore those of a root. The server's key outlasts its
/// certificates, so that the iPhone app can pin it.
package struct CertificateAuthority {
    /// What a device needs in order to trust the server.
    package struct Anchor: Equatable, Sendable {
        package let rootPEM: String
        package let rootDER: [UInt8]
        /// The SHA-256 of the server's public key, in base64url.
        package let pin: String

        /// The root's SHA-256, as a phone's settings show it.
        package var fingerprint: String { Digest.sha256(rootDER).map { [$0].hex.uppercased() }.joined(separator: " ") }
    }

    /// A certificate for the server.
    package struct Leaf: Sendable {
        package let chain: String
        package let key: String
        package let anchor: Anchor
        /// Those of the wanted names and addresses that the intermediate may not sign for.
        package let uncovered: [String]
        /// Outside these times, it needs replacing.
        package let freshness: ClosedRange<Date>
    }

    private static let day: TimeInterval = 86400
    private static let privateRanges = [
        "10.0.0.0/255.0.0.0", "172.16.0.0/255.240.0.0", "192.168.0.0/255.255.0.0", "100.64.0.0/255.192.0.0",
        "127.0.0.0/255.0.0.0", "fc00::/fe00::",
    ]

    private let folder: String

    package init(in data: DataFolder) { folder = data.certificates }

    package var exists: Bool { Files.info(folder) != nil }

    /// Issues a certificate for these names and addresses. The first call makes the chain, whose limits then include
    /// them.
    package func issue(for hosts: [String], machine: String, now: Date) throws -> Leaf {
        if !exists { try create(for: hosts, machine: machine, now: now) }
        do {
            return try signLeaf(for: hosts, now: now)
        } catch let error as APIError {
            throw APIError(.unavailable, "\(error.reason) \(adviceToStartOver)")
        }
    }

    package var adviceToStartOver: String {
        "To make a new certificate chain, delete \(folder) and start ILS again. Browsers must then install the new "
            + "root, and the iPhone app must pair again."
    }

    private func signLeaf(for hosts: [String], now: Date) throws -> Leaf {
        let (rootPath, path, keyPath) = ("\(folder)/root.pem", "\(folder)/intermediate.pem", "\(folder)/server.key")
        let root = try CertificateFiles.certificate(at: rootPath, now: now)
        let intermediate = try CertificateFiles.certificate(at: path, now: now)
        guard intermediate.isSigned(by: root) else {
            throw APIError(.unavailable, "The certificate \(path) was not signed by \(rootPath).")
        }
        let signer = try P256Key(
            pem: CertificateFiles.key(at: "\(folder)/intermediate.key", of: intermediate, from: path))
        let keyText = try CertificateFiles.text(at: keyPath)
        guard let key = try? P256Key(pem: keyText), let pin = try? Digest.sha256(key.publicKeyInfo()).base64URL else {
            throw APIError(.unavailable, "\(keyPath) does not hold the key that ILS made.")
        }
        func leaf(for hosts: [String]) throws -> Certificate {
            let names = hosts.map { (Network.isAddress($0) ? "IP:" : "DNS:") + $0 }
            let draft = Certificate.Draft(
                name: "ILS server", validity: now - 2 * Self.day...now + 90 * Self.day,
                extensions: [
                    "basicConstraints": "critical,CA:FALSE", "keyUsage": "critical,digitalSignature",
                    "extendedKeyUsage": "serverAuth", "subjectAltName": names.joined(separator: ","),
                ])
            return try Certificate(draft, for: key, issuer: (intermediate, signer))
        }
        // One name beyond the limits would void the certificate for all the others.
        let covered = try hosts.filter { try intermediate.permits(leaf(for: [$0])) }
        return Leaf(
            chain: try leaf(for: ["localhost", "127.0.0.1"] + covered).pem() + intermediate.pem(), key: keyText,
            anchor: Anchor(rootPEM: try root.pem(), rootDER: root.der, pin: pin),
            uncovered: hosts.filter { !covered.contains($0) }, freshness: now - Self.day...now + 60 * Self.day)
    }

    private func create(for hosts: [String], machine: String, now: Date) throws {
        // A name allows all names below it, so one without a dot, such as `dev`, could be a whole top-level domain.
        let names = ["localhost"] + hosts.filter { !Network.isAddress($0) && $0.contains(".") }
        let addresses = hosts.filter(Network.isAddress).map {
            $0 + ($0.contains(":") ? "/ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff" : "/255.255.255.255")
        }
        let limits = names.map { "permitted;DNS:\($0)" } + (Self.privateRanges + addresses).map { "permitted;IP:\($0)" }
        func authority(_ name: String, depth: Int) -> Certificate.Draft {
            Certificate.Draft(
                name: name, validity: now - 2 * Self.day...now + 20 * 365 * Self.day,
                extensions: [
                    "basicConstraints": "critical,CA:TRUE,pathlen:\(depth)", "keyUsage": "critical,keyCertSign",
                    "extendedKeyUsage": "serverAuth", "nameConstraints": "critical," + limits.joined(separator: ","),
                ])
        }
        // A device tells roots apart by name.
        let name = "ILS on \(machine.prefix(30)) \(SecureRandom.bytes(2).hex)"
        let (rootKey, signer) = (try P256Key(), try P256Key())
        let root = try Certificate(authority(name, depth: 1), for: rootKey, issuer: nil)
        let intermediate = try Certificate(
            authority("\(name) intermediate", depth: 0), for: signer, issuer: (root, rootKey))
        let files = [
            "root.pem": try root.pem(), "intermediate.pem": try intermediate.pem(),
            "intermediate.key": try signer.pem(), "server.key": try P256Key().pem(),
        ]
        // The folder appears whole or not at all.
        let draft = folder + ".new"
        Files.discard(draft)
        try Files.makePrivateFolder(draft)
        for (name, text) in files { try Files.replace("\(draft)/\(name)", with: Array(text.utf8)) }
        try Files.move(draft, to: folder)
    }
}

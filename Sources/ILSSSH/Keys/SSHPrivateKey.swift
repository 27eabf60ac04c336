import Foundation

/// A private key, repaired from however it was pasted or saved.
package struct SSHPrivateKey: Equatable, Sendable {
    package enum Kind: String, Sendable {
        case ed25519 = "Ed25519"
        case ecdsa = "ECDSA"
        case rsa = "RSA"
    }

    static let damaged = SSHError.invalidKey("This key is damaged or incomplete. Copy the whole of it again.")
    static let unusableKind = SSHError.invalidKey("This kind of key cannot be used. Use an Ed25519, ECDSA or RSA key.")

    /// The key as a well-formed file, still encrypted if it was. This is what to store, and it is a secret.
    package let text: String
    /// Nil for an encrypted PKCS#8 key, which hides its kind.
    package let kind: Kind?
    package let needsPassphrase: Bool
    /// The line for `authorized_keys`. Only keys in OpenSSH form carry it.
    package let publicKey: String?

    /// Throws `invalidKey`, saying what the text is instead.
    package init(_ pasted: String) throws(SSHError) {
        let armor = try Armor(pasted: pasted)
        text = armor.text
        if armor.label == .openSSH {
            let key = try OpenSSHKey(armor.body)
            (kind, needsPassphrase, publicKey) = (key.kind, key.isEncrypted, key.publicLine)
            return
        }
        guard armor.encryption == nil ? Self.isWholeDER(armor.body) : armor.body.count.isMultiple(of: 8) else {
            throw Self.damaged
        }
        needsPassphrase = armor.encryption != nil || armor.label == .encryptedPKCS8
        publicKey = nil
        switch armor.label {
        case .rsa: kind = .rsa
        case .ec: kind = .ecdsa
        case .pkcs8: kind = try Self.kind(ofPKCS8: armor.body)
        case .encryptedPKCS8, .openSSH: kind = nil
        }
    }

    /// Reads a key file in UTF-8 or UTF-16.
    package init(file: Data) throws(SSHError) {
        guard file.count < 1 << 20 else { throw .invalidKey("This file is too large to be a key.") }
        // A key is ASCII, which UTF-16 in either byte order only pads with zeros.
        try self.init(String(decoding: file.filter { $0 != 0 }, as: UTF8.self))
    }

    /// Makes a new Ed25519 key without a passphrase.
    package static func generate(comment: String) throws(SSHError) -> SSHPrivateKey {
        try SSHPrivateKey(Armor(label: .openSSH, body: OpenSSHKey.generate(comment: comment)).text)
    }

    /// Whether the data is one DER sequence whose length matches its header.
    private static func isWholeDER(_ body: Data) -> Bool {
        let bytes = Array(body)
        guard bytes.count > 4, bytes[0] == 0x30 else { return false }
        switch bytes[1] {
        case 0x81: return bytes.count == 3 + Int(bytes[2])
        case 0x82: return bytes.count == 4 + Int(bytes[2]) * 256 + Int(bytes[3])
        default: return bytes.count == 2 + Int(bytes[1])
        }
    }

    private static func kind(ofPKCS8 body: Data) throws(SSHError) -> Kind {
        let identifiers: [Kind: [UInt8]] = [
            .ed25519: [0x06, 0x03, 0x2B, 0x65, 0x70],
            .ecdsa: [0x06, 0x07, 0x2A, 0x86, 0x48, 0xCE, 0x3D, 0x02, 0x01],
            .rsa: [0x06, 0x09, 0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01, 0x01, 0x01],
        ]
        guard let match = identifiers.first(where: { body.prefix(22).range(of: Data($0.value)) != nil }) else {
            throw unusableKind
        }
        return match.key
    }
}

extension SSHPrivateKey: CustomStringConvertible, CustomReflectable {
    /// Names the kind only, so that no log can hold the key.
    package var description: String { "\(kind?.rawValue ?? "Encrypted") private key" }
    package var customMirror: Mirror { Mirror(self, children: []) }
}

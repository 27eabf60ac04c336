import Foundation

/// The text form of a key: Base64 between a BEGIN and an END line.
struct Armor {
    enum Label: String, CaseIterable {
        case openSSH = "OPENSSH PRIVATE KEY"
        case rsa = "RSA PRIVATE KEY"
        case ec = "EC PRIVATE KEY"
        case pkcs8 = "PRIVATE KEY"
        case encryptedPKCS8 = "ENCRYPTED PRIVATE KEY"

        fileprivate var squeezed: String { rawValue.filter { $0 != " " } }
    }

    let label: Label
    let body: Data
    /// The DEK-Info header of an encrypted PEM key.
    var encryption: String?

    var text: String {
        let headers = encryption.map { "Proc-Type: 4,ENCRYPTED\nDEK-Info: \($0)\n\n" } ?? ""
        let lines = stride(from: 0, to: body.count, by: 48).map { body.dropFirst($0).prefix(48).base64EncodedString() }
        return
            "-----BEGIN \(label.rawValue)-----\n\(headers)\(lines.joined(separator: "\n"))\n-----END \(label.rawValue)-----\n"
    }
}

extension Armor {
    /// Parses a pasted key. Note-taking apps, mail and one-line fields mangle line breaks, spaces and dashes, so none
    /// of them is relied on.
    init(pasted: String) throws(SSHError) {
        let unescaped = pasted.replacingOccurrences(of: "\\n", with: "").replacingOccurrences(of: "\\r", with: "")
        let text = String(decoding: unescaped.utf8.filter(Self.isSignificant), as: UTF8.self)
        let starts = Label.allCases.compactMap { label in text.range(of: "BEGIN" + label.squeezed).map { (label, $0) } }
        guard let (label, start) = starts.min(by: { $0.1.lowerBound < $1.1.lowerBound }) else {
            throw Self.explain(pasted)
        }
        let rest = text[start.upperBound...]
        guard let end = rest.range(of: "END" + label.squeezed) else { throw SSHPrivateKey.damaged }
        var content = rest[..<end.lowerBound]
        let encryption = try Self.takeEncryption(from: &content)
        let digits = content.filter { $0 != "=" }
        let padding = String(repeating: "=", count: (4 - digits.count % 4) % 4)
        guard let body = Data(base64Encoded: digits + padding), !body.isEmpty else { throw SSHPrivateKey.damaged }
        self.init(label: label, body: body, encryption: encryption)
    }

    private static func isSignificant(_ byte: UInt8) -> Bool {
        let character = Character(Unicode.Scalar(byte))
        return character.isASCII && (character.isLetter || character.isNumber || "+/=".contains(character))
    }

    private static func takeEncryption(from content: inout Substring) throws(SSHError) -> String? {
        let headers = "ProcType4ENCRYPTEDDEKInfo"
        guard content.hasPrefix(headers) else { return nil }
        content = content.dropFirst(headers.count)
        // With the line break gone, only the cipher tells where its initial vector ends and the key begins.
        for (cipher, digits) in [("AES-128-CBC", 32), ("AES-192-CBC", 32), ("AES-256-CBC", 32), ("DES-EDE3-CBC", 16)] {
            let name = cipher.filter { $0 != "-" }
            guard content.hasPrefix(name) else { continue }
            defer { content = content.dropFirst(name.count + digits) }
            return "\(cipher),\(content.dropFirst(name.count).prefix(digits))"
        }
        throw OpenSSHKey.unusableCipher
    }

    private static func explain(_ text: String) -> SSHError {
        func mentions(_ signs: String...) -> Bool { signs.contains { text.range(of: $0) != nil } }
        if mentions("PuTTY-User-Key-File") {
            return .invalidKey("This is a PuTTY key. In PuTTYgen, choose Conversions, then Export OpenSSH key.")
        }
        if mentions("PUBLIC KEY", "ssh-ed25519", "ssh-rsa", "ecdsa-sha2-") {
            return .invalidKey("This is a public key. Use the private one: the file of the same name without “.pub”.")
        }
        if mentions("BEGIN DSA", "BEGIN PGP", "BEGIN SSH2") { return SSHPrivateKey.unusableKind }
        return .invalidKey("This is not a private key. Copy all of it, from its BEGIN line to its END line.")
    }
}

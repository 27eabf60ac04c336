import Foundation
import ILSPush
import ILSSSH

/// A private key's metadata. The key itself is in the Keychain.
public struct SavedKey: Codable, Hashable, Identifiable, Sendable {
    public let id: UUID
    public let name: String
    public let kind: String
    /// The line for `authorized_keys`. Keys in PEM form do not carry it.
    public let publicKey: String?

    var secretKey: String { "ssh.key.\(id.uuidString)" }
    var passphraseKey: String { "ssh.passphrase.\(id.uuidString)" }
}

@MainActor
public final class KeyStore {
    private let keys: Kept<[SavedKey]>
    private let secrets: any SecretStore

    init(platform: Platform, toasts: Toasts) {
        keys = Kept([], as: "ssh-keys", in: platform.documents, toasts: toasts)
        secrets = platform.secrets
    }

    public var all: [SavedKey] { keys.value }

    subscript(id: UUID?) -> SavedKey? { all.first { $0.id == id } }

    func load() async { await keys.load() }

    func add(_ key: SSHPrivateKey, named name: String) throws -> SavedKey {
        let saved = SavedKey(id: UUID(), name: name, kind: key.kind?.rawValue ?? "PKCS#8", publicKey: key.publicKey)
        try secrets.setSecret(key.text, for: saved.secretKey)
        keys.value.append(saved)
        return saved
    }

    func remove(_ key: SavedKey) throws {
        for name in [key.secretKey, key.passphraseKey] { try secrets.setSecret(nil, for: name) }
        keys.value.removeAll { $0.id == key.id }
    }
}

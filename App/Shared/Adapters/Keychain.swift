import Foundation
import ILSPush
import Security

/// Secrets stay on this phone: they are neither synced nor restored to another from a backup.
struct Keychain: SecretStore {
    /// What the app shares with its extensions. The app's own group comes first in its entitlements, and so is the default.
    static let shared = Keychain(group: Bundle.main.object(forInfoDictionaryKey: "ILSKeychainGroup") as? String)

    var group: String?

    func secret(for key: String) throws -> String? {
        var found: CFTypeRef?
        try check(SecItemCopyMatching(item(key, [kSecReturnData as String: true]), &found))
        return (found as? Data).map { String(decoding: $0, as: UTF8.self) }
    }

    func setSecret(_ secret: String?, for key: String) throws {
        guard let secret else { return try check(SecItemDelete(item(key, [:]))) }
        let access = kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly as String
        let value: [String: Any] = [kSecValueData as String: Data(secret.utf8), kSecAttrAccessible as String: access]
        // In place, so that a failure leaves the old secret.
        let status = SecItemUpdate(item(key, [:]), value as CFDictionary)
        try check(status == errSecItemNotFound ? SecItemAdd(item(key, value), nil) : status)
    }

    private func item(_ key: String, _ more: [String: Any]) -> CFDictionary {
        var identity: [String: Any] = [
            kSecClass as String: kSecClassGenericPassword, kSecAttrService as String: "ILS",
            kSecAttrAccount as String: key,
        ]
        identity[kSecAttrAccessGroup as String] = group
        return identity.merging(more) { $1 } as CFDictionary
    }

    private func check(_ status: OSStatus) throws {
        guard status != errSecSuccess, status != errSecItemNotFound else { return }
        throw NSError(domain: NSOSStatusErrorDomain, code: Int(status))
    }
}

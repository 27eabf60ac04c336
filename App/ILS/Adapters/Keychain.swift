import Foundation
import ILSScreens
import Security

/// Secrets stay on this phone: they are neither synced nor restored to another from a backup.
struct Keychain: SecretStore {
    func secret(for key: String) throws -> String? {
        var found: CFTypeRef?
        try check(SecItemCopyMatching(item(key, [kSecReturnData as String: true]), &found))
        return (found as? Data).map { String(decoding: $0, as: UTF8.self) }
    }

    func setSecret(_ secret: String?, for key: String) throws {
        try check(SecItemDelete(item(key, [:])))
        guard let secret else { return }
        let access = kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly as String
        try check(
            SecItemAdd(
                item(key, [kSecValueData as String: Data(secret.utf8), kSecAttrAccessible as String: access]), nil))
    }

    private func item(_ key: String, _ more: [String: Any]) -> CFDictionary {
        let identity: [String: Any] = [
            kSecClass as String: kSecClassGenericPassword, kSecAttrService as String: "ILS",
            kSecAttrAccount as String: key,
        ]
        return identity.merging(more) { $1 } as CFDictionary
    }

    private func check(_ status: OSStatus) throws {
        guard status != errSecSuccess, status != errSecItemNotFound else { return }
        throw NSError(domain: NSOSStatusErrorDomain, code: Int(status))
    }
}

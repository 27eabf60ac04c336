// A mock of App/Shared/Adapters/Keychain.swift, which the app and its extensions have.
import ILSPush

struct Keychain: SecretStore {
    static let shared = Keychain()

    func secret(for key: String) throws -> String? { nil }
    func setSecret(_ secret: String?, for key: String) throws {}
}

import Foundation

/// Where tokens are kept. On a phone this is the Keychain.
public protocol SecretStore: Sendable {
    func secret(for key: String) throws -> String?
    func setSecret(_ secret: String?, for key: String) throws
}

/// All that the screens need from the device.
public struct Platform: Sendable {
    let deviceName: String
    let secrets: any SecretStore
    /// The user's own data: saved servers and drafts.
    let documents: FileStore
    /// What can be loaded again.
    let cache: FileStore
    /// Every wait of the screens. Tests replace it.
    package var pause: @Sendable (Duration) async throws -> Void = { try await Task.sleep(for: $0) }

    public init(deviceName: String, secrets: any SecretStore, dataFolder: URL, cacheFolder: URL) {
        self.deviceName = deviceName
        self.secrets = secrets
        documents = FileStore(folder: dataFolder)
        cache = FileStore(folder: cacheFolder)
    }

    /// False if the task was cancelled meanwhile, as it is by the next key.
    func waitForTyping() async -> Bool { (try? await pause(.milliseconds(300))) != nil }
}

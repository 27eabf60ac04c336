import Foundation

/// Where tokens, passwords and keys are kept. On a phone this is the Keychain.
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
    /// Data that can be fetched again.
    let cache: FileStore
    public var owner: (any OwnerCheck)?
    /// Nil unless the build has iCloud.
    public var cloud: (any CloudStore)?
    /// Begins (true) or ends (false) a request for background execution time.
    public var stayAwake: @MainActor @Sendable (Bool) -> Void = { _ in }
    /// Shows on the app's icon how many sessions need the user.
    public var setBadge: @MainActor @Sendable (Int) -> Void = { _ in }
    /// The sleep function behind every delay in the screen models. Tests replace it.
    package var pause: @Sendable (Duration) async throws -> Void = { try await Task.sleep(for: $0) }

    public init(deviceName: String, secrets: any SecretStore, dataFolder: URL, cacheFolder: URL) {
        self.deviceName = deviceName
        self.secrets = secrets
        documents = FileStore(folder: dataFolder)
        cache = FileStore(folder: cacheFolder)
    }

    /// False if the task was cancelled meanwhile.
    func wait(_ delay: Duration) async -> Bool { (try? await pause(delay)) != nil }

    /// Debounces typing. Returns false if another keystroke cancelled the task.
    func waitForTyping() async -> Bool { await wait(.milliseconds(300)) }
}

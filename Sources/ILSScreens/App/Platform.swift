import Foundation
import ILSPush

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
    /// Nil unless the build has push. The store is the one that its extensions can read.
    public var push: (system: any PushSystem, shared: SharedStore)?
    /// Begins (true) or ends (false) a request for background execution time.
    public var stayAwake: @MainActor @Sendable (Bool) -> Void = { _ in }
    /// Shows on the app's icon how many sessions need the user.
    public var setBadge: @MainActor @Sendable (Int) -> Void = { _ in }
    let backgroundTime = BackgroundTime()
    /// The sleep function behind every delay in the screen models. Tests replace it.
    package var pause: @Sendable (Duration) async throws -> Void = { try await Task.sleep(for: $0) }

    public init(deviceName: String, secrets: any SecretStore, dataFolder: URL, cacheFolder: URL) {
        self.deviceName = deviceName
        self.secrets = secrets
        documents = FileStore(folder: dataFolder)
        cache = FileStore(folder: cacheFolder)
    }

    /// Lets work finish although the user locks the phone or leaves the app.
    @MainActor func stayingAwake<Value>(_ work: () async throws -> Value) async rethrows -> Value {
        let reason = UUID().uuidString
        needsTime(true, for: reason)
        defer { needsTime(false, for: reason) }
        return try await work()
    }

    /// Each new need asks again, since iOS may have ended the earlier request.
    @MainActor func needsTime(_ isNeeded: Bool, for reason: String) {
        if isNeeded { backgroundTime.reasons.insert(reason) } else { backgroundTime.reasons.remove(reason) }
        if isNeeded || backgroundTime.reasons.isEmpty { stayAwake(isNeeded) }
    }

    /// False if the task was cancelled meanwhile.
    func wait(_ delay: Duration) async -> Bool { (try? await pause(delay)) != nil }

    /// Debounces typing. Returns false if another keystroke cancelled the task.
    func waitForTyping() async -> Bool { await wait(.milliseconds(300)) }
}

/// What the app wants to finish in the background.
@MainActor
final class BackgroundTime {
    var reasons: Set<String> = []

    nonisolated init() {}
}

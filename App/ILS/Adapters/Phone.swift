import ILSScreens
import Network
import UIKit
import UserNotifications

@MainActor
enum Phone {
    private static var backgroundTask = UIBackgroundTaskIdentifier.invalid
    private static let network = NWPathMonitor()

    static var platform: Platform {
        var platform = Platform(
            deviceName: UIDevice.current.name, secrets: Keychain(),
            dataFolder: URL.applicationSupportDirectory.appending(path: "ILS"),
            cacheFolder: URL.cachesDirectory.appending(path: "ILS"))
        platform.owner = FaceID()
        platform.stayAwake = { stayAwake($0) }
        platform.setBadge = { UNUserNotificationCenter.current().setBadgeCount($0) }
        #if ICLOUD
            platform.cloud = CloudValues()
        #endif
        return platform
    }

    static var clipboard: String? { UIPasteboard.general.string }

    static func copy(_ text: String) {
        UIPasteboard.general.string = text
        UINotificationFeedbackGenerator().notificationOccurred(.success)
    }

    /// Has VoiceOver read something that appeared away from its focus.
    static func announce(_ text: String) { UIAccessibility.post(notification: .announcement, argument: text) }

    /// It also calls back once at the start.
    static func watchNetwork(_ changed: @escaping @MainActor @Sendable () -> Void) {
        network.pathUpdateHandler = { @Sendable _ in Task { await changed() } }
        network.start(queue: .main)
    }

    private static func stayAwake(_ isWanted: Bool) {
        if backgroundTask != .invalid { UIApplication.shared.endBackgroundTask(backgroundTask) }
        backgroundTask = .invalid
        guard isWanted else { return }
        backgroundTask = UIApplication.shared.beginBackgroundTask { MainActor.assumeIsolated { stayAwake(false) } }
    }
}

import ILSPush
import ILSScreens
import Network
import UIKit
import UserNotifications

@MainActor
enum Phone {
    private static var backgroundTask = UIBackgroundTaskIdentifier.invalid
    private static let network = NWPathMonitor()

    /// Siri and notifications use it too, also when there is no window.
    static let app = AppModel(platform: platform)
    static var isPad: Bool { UIDevice.current.userInterfaceIdiom == .pad }

    private static var platform: Platform {
        // iOS tells an app only "iPhone", so a suffix keeps two phones apart.
        let suffix = UIDevice.current.identifierForVendor?.uuidString.prefix(4) ?? ""
        var platform = Platform(
            deviceName: "\(UIDevice.current.model) \(suffix)", secrets: Keychain(),
            dataFolder: URL.applicationSupportDirectory.appending(path: "ILS"),
            cacheFolder: URL.cachesDirectory.appending(path: "ILS"))
        platform.owner = FaceID()
        platform.stayAwake = { stayAwake($0) }
        platform.setBadge = { UNUserNotificationCenter.current().setBadgeCount($0) }
        #if PUSH
            platform.push = (ApplePush(), SharedStore(Keychain.shared))
        #endif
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

    /// Smart punctuation would change `--force` and quotes, and SwiftUI's fields have no switch for it.
    static func keepPunctuationAsTyped() {
        for name in [UITextView.textDidBeginEditingNotification, UITextField.textDidBeginEditingNotification] {
            _ = NotificationCenter.default.addObserver(forName: name, object: nil, queue: .main) { note in
                nonisolated(unsafe) let input = note.object
                MainActor.assumeIsolated {
                    if let view = input as? UITextView { (view.smartQuotesType, view.smartDashesType) = (.no, .no) }
                    if let field = input as? UITextField { (field.smartQuotesType, field.smartDashesType) = (.no, .no) }
                    (input as? UIResponder)?.reloadInputViews()
                }
            }
        }
    }

    private static func stayAwake(_ isWanted: Bool) {
        // The new request comes first, since iOS suspends the app once it has none.
        let earlier = backgroundTask
        backgroundTask =
            isWanted
            ? UIApplication.shared.beginBackgroundTask { MainActor.assumeIsolated { stayAwake(false) } } : .invalid
        if earlier != .invalid { UIApplication.shared.endBackgroundTask(earlier) }
    }
}

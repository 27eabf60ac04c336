import ILSScreens
import UIKit

@MainActor
enum Phone {
    static var platform: Platform {
        Platform(
            deviceName: UIDevice.current.name, secrets: Keychain(),
            dataFolder: URL.applicationSupportDirectory.appending(path: "ILS"),
            cacheFolder: URL.cachesDirectory.appending(path: "ILS"))
    }

    static func copy(_ text: String) { UIPasteboard.general.string = text }

    /// Has VoiceOver read something that appeared away from its focus.
    static func announce(_ text: String) { UIAccessibility.post(notification: .announcement, argument: text) }
}

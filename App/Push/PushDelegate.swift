import ILSPush
import ILSScreens
import UIKit
import UserNotifications

/// Forwards what iOS says about push. Its methods have completion handlers, which must be called on the main thread.
@MainActor
final class PushDelegate: NSObject, UIApplicationDelegate, UNUserNotificationCenterDelegate {
    func application(
        _ application: UIApplication, didFinishLaunchingWithOptions options: [UIApplication.LaunchOptionsKey: Any]?
    ) -> Bool {
        let categories = PushAction.categories.map { name, actions in
            UNNotificationCategory(identifier: name, actions: actions.map(Self.button), intentIdentifiers: [])
        }
        UNUserNotificationCenter.current().setNotificationCategories(Set(categories))
        UNUserNotificationCenter.current().delegate = self
        return true
    }

    func application(_ application: UIApplication, didRegisterForRemoteNotificationsWithDeviceToken token: Data) {
        Task { await Phone.app.push.note(token: token) }
    }

    func application(_ application: UIApplication, didFailToRegisterForRemoteNotificationsWithError error: any Error) {
        Phone.app.push.noteRefusal(error)
    }

    func application(
        _ application: UIApplication, didReceiveRemoteNotification userInfo: [AnyHashable: Any],
        fetchCompletionHandler finish: @escaping (UIBackgroundFetchResult) -> Void
    ) {
        let push = SealedPush(userInfo: userInfo)
        Task {
            await Phone.app.push.receive(push)
            finish(.newData)
        }
    }

    nonisolated func userNotificationCenter(
        _ center: UNUserNotificationCenter, willPresent notification: UNNotification,
        withCompletionHandler finish: @escaping (UNNotificationPresentationOptions) -> Void
    ) {
        let push = SealedPush(userInfo: notification.request.content.userInfo)
        Task { await Phone.app.push.receive(push) }
        finish([.banner, .list, .sound])
    }

    nonisolated func userNotificationCenter(
        _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse,
        withCompletionHandler handler: @escaping () -> Void
    ) {
        let push = SealedPush(userInfo: response.notification.request.content.userInfo)
        let action = PushAction(rawValue: response.actionIdentifier)
        let text = (response as? UNTextInputNotificationResponse)?.userText ?? ""
        nonisolated(unsafe) let finish = handler
        Task { @MainActor in
            await Phone.app.respond(to: push, with: action, text: text)
            finish()
        }
    }

    private static func button(for action: PushAction) -> UNNotificationAction {
        let options: UNNotificationActionOptions =
            action == .deny ? [.authenticationRequired, .destructive] : .authenticationRequired
        guard action == .reply else {
            return UNNotificationAction(identifier: action.rawValue, title: action.title, options: options)
        }
        return UNTextInputNotificationAction(
            identifier: action.rawValue, title: action.title, options: options, textInputButtonTitle: "Send",
            textInputPlaceholder: "Message")
    }
}

import ILSPush
import UserNotifications
import WidgetKit

/// Decrypts a push before iOS shows it.
final class NotificationService: UNNotificationServiceExtension {
    override func didReceive(
        _ request: UNNotificationRequest, withContentHandler show: @escaping (UNNotificationContent) -> Void
    ) {
        let opened = SharedStore(Keychain.shared).receive(SealedPush(userInfo: request.content.userInfo))
        let content = UNMutableNotificationContent()
        (content.title, content.subtitle, content.body) = (opened.title, opened.subtitle, opened.body)
        (content.categoryIdentifier, content.threadIdentifier) = (opened.category, opened.thread)
        (content.userInfo, content.sound) = (request.content.userInfo, request.content.sound)
        content.badge = opened.badge.map { NSNumber(value: $0) }
        WidgetCenter.shared.reloadAllTimelines()
        show(content)
    }
}

@preconcurrency import ActivityKit
import Foundation
import ILSPresentation
import ILSPush
import ILSScreens
import ILSShared
import UIKit
import UserNotifications
import WidgetKit

@MainActor
final class ApplePush: PushSystem {
    private var watchedActivities: Set<String> = []
    /// By server, the start of the work that has had an activity. One that the user has swiped away stays away.
    private var shownWork: [String: Int] = [:]

    var bundleID: String { Bundle.main.bundleIdentifier ?? "" }
    var provisioningProfile: Data? {
        Bundle.main.url(forResource: "embedded", withExtension: "mobileprovision").flatMap { try? Data(contentsOf: $0) }
    }

    nonisolated func register() async -> Bool {
        let isAllowed = try? await UNUserNotificationCenter.current().requestAuthorization(options: [
            .alert, .sound, .badge,
        ])
        if isAllowed == true { await UIApplication.shared.registerForRemoteNotifications() }
        return isAllowed == true
    }

    nonisolated func delivered() async -> [String: SealedPush] {
        var pushes: [String: SealedPush] = [:]
        for request in await UNUserNotificationCenter.current().deliveredNotifications().map(\.request) {
            pushes[request.identifier] = SealedPush(userInfo: request.content.userInfo)
        }
        return pushes
    }

    func remove(_ ids: [String]) {
        UNUserNotificationCenter.current().removeDeliveredNotifications(withIdentifiers: ids)
    }

    nonisolated func report(_ title: String, _ body: String) async {
        let content = UNMutableNotificationContent()
        (content.title, content.body, content.sound) = (title, body, .default)
        try? await UNUserNotificationCenter.current().add(
            UNNotificationRequest(identifier: UUID().uuidString, content: content, trigger: nil))
    }

    func show(_ work: WorkSummary, of serverID: String, named name: String) async {
        let content = ActivityContent(state: work, staleDate: Date() + WorkSummary.staleSeconds)
        let running = Activity<WorkAttributes>.activities.first {
            $0.attributes.serverID == serverID && [.active, .stale].contains($0.activityState)
        }
        if let running {
            watch(running)
            if work.isBusy {
                await running.update(content)
            } else {
                await running.end(content, dismissalPolicy: .immediate)
            }
        } else if work.isBusy, shownWork[serverID] != work.since {
            for ended in Activity<WorkAttributes>.activities where ended.attributes.serverID == serverID {
                await ended.end(nil, dismissalPolicy: .immediate)
            }
            guard shownWork[serverID] != work.since else { return }
            // It fails if the user has turned Live Activities off.
            let attributes = WorkAttributes(serverID: serverID, name: name)
            if let started = try? Activity.request(attributes: attributes, content: content, pushType: .token) {
                shownWork[serverID] = work.since
                watch(started)
            }
        }
    }

    func reloadWidgets() { WidgetCenter.shared.reloadAllTimelines() }

    private func watch(_ activity: Activity<WorkAttributes>) {
        guard watchedActivities.insert(activity.id).inserted else { return }
        let serverID = activity.attributes.serverID
        Task {
            if let token = activity.pushToken { await Phone.app.push.note(activityToken: token, of: serverID) }
            for await token in activity.pushTokenUpdates {
                await Phone.app.push.note(activityToken: token, of: serverID)
            }
        }
    }
}

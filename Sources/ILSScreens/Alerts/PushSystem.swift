import Foundation
import ILSPush
import ILSShared

/// What iOS does for notifications, Live Activities and widgets.
@MainActor
public protocol PushSystem: Sendable {
    var bundleID: String { get }
    /// The app's `embedded.mobileprovision`. A build from the App Store or TestFlight has none.
    var provisioningProfile: Data? { get }

    /// Asks the user, the first time. If they agree, the token follows through `NativePush.note(token:)`.
    func register() async -> Bool
    /// The notifications that are showing, by their ids.
    func delivered() async -> [String: SealedPush]
    func remove(_ ids: [String])
    /// Shows a notification of the app's own.
    func report(_ title: String, _ body: String) async

    /// Starts or updates a server's Live Activity, or ends it if nothing is busy. Its tokens follow through
    /// `NativePush.note(activityToken:of:)`.
    func show(_ work: WorkSummary, of serverID: String, named name: String) async
    func reloadWidgets()
}

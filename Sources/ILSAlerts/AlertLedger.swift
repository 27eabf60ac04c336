import Foundation
import HostSystem
import ILSCore
import ILSPresentation

/// What the next server must know so that an alert is neither lost nor repeated.
final class AlertLedger: Sendable {
    private struct Entries: Codable {
        /// The latest approvals that have had their alert. They can outlive the server.
        var alertedApprovals: [String] = []
        /// The alerts about how a turn ended that have not been delivered or dropped yet, by an id of their own.
        var endings: [String: Alert] = [:]
    }

    private static let key = "alertLedger"

    private let preferences: StoredPreferences
    private let entries: Locked<Entries>

    init(preferences: StoredPreferences) async {
        self.preferences = preferences
        entries = Locked((try? await preferences.value(of: Self.key)) ?? Entries())
    }

    var endings: [String: Alert] { entries.withLock { $0.endings } }

    func hasAlerted(approval requestID: String) -> Bool { entries.withLock { $0.alertedApprovals.contains(requestID) } }

    func noteAlerted(approval requestID: String) {
        change { $0.alertedApprovals = $0.alertedApprovals.suffix(99) + [requestID] }
    }

    /// Nil removes it.
    func note(ending alert: Alert?, id: String) { change { $0.endings[id] = alert } }

    private func change(_ edit: (inout Entries) -> Void) {
        entries.withLock { entries in
            edit(&entries)
            preferences.enqueue(Self.key, entries)
        }
    }
}

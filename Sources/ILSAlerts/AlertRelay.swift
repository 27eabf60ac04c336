import Foundation
import HostSystem
import ILSCore
import ILSPresentation

/// An alert on its way to the servers that have linked this one.
package struct RelayedAlert: Codable, Sendable {
    /// It grows with each alert, also across restarts.
    package let number: Int
    package let alert: Alert
    /// Where this machine has sent it itself, so that nobody gets it twice.
    let pushDevices: [String]
    let hasWebhook: Bool
}

/// Holds the latest alerts for linked servers, so that one that was cut off can catch up.
package final class AlertRelay: Sendable {
    private struct Entry {
        let relayed: RelayedAlert
        let holds: @Sendable () -> Bool
    }

    package let signal = ChangeSignal()
    private let entries = Locked<[Entry]>([])
    private static let limit = 20

    /// Those that still matter, oldest first.
    package func alerts(after number: Int) -> [RelayedAlert] {
        entries.withLock { $0 }.filter { $0.relayed.number > number && $0.holds() }.map(\.relayed)
    }

    func post(
        _ alert: Alert, pushDevices: [String], hasWebhook: Bool, at time: Date, holds: @escaping @Sendable () -> Bool
    ) {
        entries.withLock { entries in
            let number = max(Int(time.timeIntervalSince1970 * 1000), (entries.last?.relayed.number ?? 0) + 1)
            let relayed = RelayedAlert(number: number, alert: alert, pushDevices: pushDevices, hasWebhook: hasWebhook)
            entries =
                entries.filter { $0.relayed.alert.subject != alert.subject }.suffix(Self.limit - 1) + [
                    Entry(relayed: relayed, holds: holds)
                ]
        }
        signal.post()
    }
}

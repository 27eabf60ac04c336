import Foundation
import HostSystem
import ILSChat
import ILSCore
import ILSHistory
import ILSShared

/// Counts the sessions that work, wait or are unread.
package struct WorkCounter: Sendable {
    let catalog: SessionCatalog
    let approvals: PendingApprovals
    let clock: any TimeSource
    private let stretch = Locked<(since: Int?, seenAt: Date)>((nil, .distantPast))

    package var summary: WorkSummary {
        let busy = catalog.busySessions
        let waiting = Set(approvals.waiting.map(\.sessionId) + busy.filter { $0.status == .waiting }.map(\.id))
        var work = WorkSummary()
        (work.waiting, work.working) = (waiting.count, busy.count { !waiting.contains($0.id) })
        work.unread = Set(catalog.unreadIDs).subtracting(waiting).subtracting(busy.map(\.id)).count
        work.since = stretch.withLock { stretch in
            // If nobody has asked for a minute, the work may have paused meanwhile.
            let known = stretch.seenAt + 60 > clock.now ? stretch.since : nil
            let start = Int((busy.map(\.lastActiveAt).min() ?? clock.now).timeIntervalSince1970)
            stretch = (work.isBusy ? known ?? start : nil, clock.now)
            return stretch.since
        }
        return work
    }
}

import Foundation
import ILSCore
import ILSPresentation
import ILSShared

/// Keeps the Live Activities that phones have started up to date, and ends them with the work.
struct LiveActivities: Sendable {
    private struct Sent {
        /// Nil after a failure.
        let work: WorkSummary?
        let at: Date
    }

    let service: APNsService

    private static let pauseAfterFailure = 30.0

    /// Returns when its task is cancelled.
    func run() async {
        let registrations = service.registrations.listen()
        // An activity can outlive a server.
        service.registrations.post()
        for await _ in registrations {
            var sent: [String: Sent] = [:]
            while let channels = try? await service.channels().filter({ $0.registration.activityToken != nil }),
                !channels.isEmpty
            {
                var next: [String: Sent] = [:]
                for channel in channels {
                    guard let token = channel.registration.activityToken else { continue }
                    next[token] = await update(token, on: channel, after: sent[token])
                }
                sent = next
                // The pause also joins a quick run of changes, since Apple rations updates.
                guard (try? await service.core.clock.sleep(for: .seconds(1))) != nil else { return }
            }
        }
    }

    private func update(_ token: String, on channel: APNsChannel, after last: Sent?) async -> Sent {
        let (work, now) = (service.work.summary, service.core.clock.now)
        if let last {
            let pause = last.work == nil ? Self.pauseAfterFailure : last.work == work ? WorkSummary.staleSeconds / 2 : 0
            if now < last.at + pause { return last }
        }
        let isUrgent = !work.isBusy || work.waiting != last?.work?.waiting ?? 0
        let status = try? await channel.post(work, toActivity: token, isUrgent: isUrgent)
            .send(to: channel.serviceName, through: service.core.http).status
        guard let status, [200, 400, 410].contains(status) else { return Sent(work: nil, at: now) }
        if status != 200 || !work.isBusy { try? await service.drop(activityToken: token) }
        return Sent(work: work, at: now)
    }
}

import Foundation
import HTTPServer
import HostSystem
import ILSAlerts
import ILSChat
import ILSCore
import ILSHistory
import ILSShared

/// This machine's side of a link: the one stream that keeps another server's mirror of it fresh. It has nothing of
/// this machine's own links, so two machines can link each other.
package struct LinkFeed: Sendable {
    let core: CoreServices
    let sessions: SessionService
    let chat: ChatService
    let projects: ProjectService
    let alerts: AlertRelay

    package func stream(lastAlert: Int) -> HTTPResponse {
        .events { writer in
            await untilFirstReturns(
                { try? await sendSnapshots(to: writer) }, { try? await sendAlerts(after: lastAlert, to: writer) })
        }
    }

    private func sendSnapshots(to writer: EventWriter) async throws {
        var (changes, sent) = (core.changes.listen().makeAsyncIterator(), Data())
        var (snapshot, projectCount) = (LinkSnapshot(), -1)
        (snapshot.name, snapshot.allowsBypass) = (core.settings.name, core.settings.allowsBypass)
        repeat {
            for (filter, list) in LinkSnapshot.lists {
                snapshot[keyPath: list] = try await sessions.list(filter, window: Window(limit: LinkSnapshot.length))
            }
            (snapshot.waiting, snapshot.inNeed) = (chat.waitingPermissions, chat.sessionsInNeed.sorted())
            if case let count = await projects.count(), count != projectCount {
                (snapshot.folders, projectCount) = (try await projects.all().prefix(15).map(\.path), count)
            }
            let json = try WireFormat.encoder.encode(snapshot)
            if json != sent { try await writer.send(event: "snapshot", data: Array(json)) }
            sent = json
            try await Task.sleep(for: .milliseconds(150))
        } while await changes.next() != nil
    }

    private func sendAlerts(after number: Int, to writer: EventWriter) async throws {
        var signals = alerts.signal.listen().makeAsyncIterator()
        var last = number
        repeat {
            for relayed in alerts.alerts(after: last) {
                try await writer.send(
                    event: "alert", id: relayed.number, data: Array(WireFormat.encoder.encode(relayed)))
                last = relayed.number
            }
        } while await signals.next() != nil
    }
}

import Foundation
import ILSCore
import ILSPresentation
import ILSShared

/// An ntfy topic, or any address that takes JSON.
struct WebhookChannel: AlertChannel {
    private struct Event: Encodable {
        let kind: String
        let title: String
        let message: String
        let link: String
        let webLink: String?
        let machineId: String
    }

    private struct NtfyMessage: Encodable {
        let topic: String
        let title: String
        let message: String
        let click: String
        let priority: Int
        let actions: [[String: String]]?
    }

    let webhook: Webhook
    /// Where the web app is best reached.
    let serverAddress: String?
    let ownMachineID: String

    var name: String { webhook.format.label }
    var serviceName: String { "The service" }
    var address: String { webhook.address }

    func post(for alert: Alert, isBrief: Bool) throws -> HTTPPost {
        let hasDetails = webhook.includesDetails == true && !isBrief
        let machineID = alert.machineID ?? ownMachineID
        let appLink = alert.address ?? "\(alert.appLink)?machine=\(machineID)"
        let message = alert.text(withDetails: hasDetails)
        let browserLink = alert.address ?? serverAddress.map { $0 + alert.webPath }
        let webLink = hasDetails ? browserLink : alert.address
        guard webhook.format == .ntfy, let (root, topic) = webhook.ntfyParts else {
            let event = Event(
                kind: alert.kind.rawValue, title: alert.headline, message: message, link: alert.appLink,
                webLink: webLink, machineId: machineID)
            return try post(event, to: address)
        }
        let click = webhook.target == .app ? appLink : browserLink ?? appLink
        let published = NtfyMessage(
            topic: topic, title: alert.headline, message: message, click: click,
            priority: alert.isUrgent ? 4 : 3,
            actions: webLink.flatMap {
                $0 == click ? nil : [["action": "view", "label": "Open in browser", "url": $0]]
            })
        return try post(published, to: root)
    }

    func noteGone() -> String { "The service knows no such address. Check it and save it again." }

    private func post(_ body: some Encodable, to address: String) throws -> HTTPPost {
        HTTPPost(
            address: address, headers: ["Content-Type": "application/json"],
            body: Array(try WireFormat.encoder.encode(body)))
    }
}

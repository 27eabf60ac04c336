import Cryptography
import Foundation
import ILSCore
import ILSPresentation
import ILSShared

/// Web Push (RFC 8030) to one browser. Only that browser can read the message.
struct PushChannel: AlertChannel {
    /// What the service worker is given.
    private struct Message: Encodable {
        let title: String
        let body: String
        let tag: String
        let url: String
        let requestId: String?
        /// Set if the request is a linked machine's.
        let machine: String?
        let decisions: [PermissionDecision]
        /// The session that a Continue button is for, and when it would go on, if not at once.
        let continues: String?
        let continuesAt: Date?
        /// Asks the worker to say that it has shown the alert.
        let isTest: Bool?
    }

    /// The room for the message within the 4096 bytes that every push service accepts.
    private static let sizeLimit = 3993
    private static let secondsToLive = 12 * 3600

    let subscriber: PushService.Subscriber
    let service: PushService

    var name: String { subscriber.deviceName }
    var serviceName: String { "Its push service" }
    var address: String { subscriber.endpoint }

    func post(for alert: Alert, isBrief: Bool) async throws -> HTTPPost {
        let message = Message(
            title: alert.headline, body: alert.text(withDetails: !isBrief), tag: alert.subject,
            url: alert.address ?? alert.webPath, requestId: alert.requestID, machine: alert.machineID,
            decisions: isBrief ? [] : alert.decisions,
            continues: alert.offer == nil ? nil : alert.webSessionID, continuesAt: alert.offer?.limit?.resetsAt,
            isTest: alert.kind == .test ? true : nil)
        let json = Array(try WireFormat.encoder.encode(message))
        guard json.count <= Self.sizeLimit || isBrief else { return try await post(for: alert, isBrief: true) }
        let headers = [
            "Authorization": try await service.authorization(for: address), "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream", "TTL": "\(Self.secondsToLive)",
            "Urgency": alert.kind == .finished ? "normal" : "high",
            // The topic is hashed, since the push service can read it.
            "Topic": Digest.sha256(alert.subject.utf8).prefix(16).hex,
        ]
        let body = try PushEncryption.seal(json, for: subscriber.point, authSecret: subscriber.authSecret)
        return HTTPPost(address: address, headers: headers, body: body)
    }

    func noteGone() async throws -> String {
        try await service.drop(endpoint: address)
        return "Its subscription has expired. Turn on alerts again on that device."
    }
}

import Cryptography
import Foundation
import ILSCore
import ILSPresentation
import ILSPush
import ILSShared

/// Apple's push service, to one iPhone.
struct APNsChannel: AlertChannel {
    private struct Payload: Encodable {
        let aps: JSONValue
        var ils: SealedPush?
    }

    private static let sizeLimit = 4096
    private static let secondsToLive = 12.0 * 3600

    let deviceID: String
    let name: String
    let registration: APNsRegistration
    let isConfirmed: Bool
    let service: APNsService

    var serviceName: String { "Apple’s push service" }
    var address: String { address(of: registration.token) }
    private var now: Date { service.core.clock.now }

    func post(for alert: Alert, isBrief: Bool) async throws -> HTTPPost {
        let aps: JSONValue = [
            "alert": ["title": .string(PushContent.plain.title), "body": .string(PushContent.plain.body)],
            "mutable-content": .number(1), "sound": "default",
        ]
        let message = PushMessage(alert, isBrief: isBrief, work: service.work.summary, at: now)
        // The subject is hashed, since Apple can read it.
        let headers = ["apns-priority": "10", "apns-collapse-id": Digest.sha256(alert.subject.utf8).prefix(16).hex]
        let post = try await post("alert", Payload(aps: aps, ils: seal(message)), headers: headers)
        return post.body.count <= Self.sizeLimit || isBrief ? post : try await self.post(for: alert, isBrief: true)
    }

    /// Once an approval no longer waits, wakes the app to remove its alert. One try is enough, since the app also does
    /// so when it is opened.
    func withdraw(_ requestID: String, after isWaiting: @escaping @Sendable () -> Bool) {
        Task {
            while isWaiting() { try await service.core.clock.sleep(for: .seconds(1)) }
            let message = PushMessage(withdrawing: requestID, work: service.work.summary, at: now)
            let payload = Payload(aps: ["content-available": .number(1)], ils: try seal(message))
            _ = try await post("background", payload, headers: ["apns-priority": "5"]).send(
                to: serviceName, through: service.core.http)
        }
    }

    /// Updates a Live Activity, or ends it if nothing is busy.
    func post(_ work: WorkSummary, toActivity token: String, isUrgent: Bool) async throws -> HTTPPost {
        let time = now.timeIntervalSince1970.rounded(.down)
        let aps: JSONValue = [
            "timestamp": .number(time), "event": work.isBusy ? "update" : "end",
            "content-state": try WireFormat.decoder.decode(JSONValue.self, from: WireFormat.encoder.encode(work)),
            work.isBusy ? "stale-date" : "dismissal-date": .number(time + WorkSummary.staleSeconds),
        ]
        let headers = [
            "apns-priority": isUrgent ? "10" : "5", "apns-topic": registration.topic + ".push-type.liveactivity",
        ]
        return try await post("liveactivity", Payload(aps: aps), to: token, headers: headers)
    }

    func noteGone() async throws -> String {
        try await service.unregister(deviceID)
        return "Apple no longer knows this installation. Open the app on that phone."
    }

    func failure(in reply: HTTPReply) async throws -> DeliveryFailure? {
        let reason = (try? JSONDecoder().decode(JSONValue.self, from: Data(reply.body.utf8)))?["reason"]?.string ?? ""
        let keyProblem: String?
        switch reason {
        case "BadDeviceToken":
            return DeliveryFailure(
                problem:
                    "Apple does not know this phone in its \(registration.environment) environment. Open the app to register it again."
            )
        case "DeviceTokenNotForTopic", "TopicDisallowed", "BadTopic":
            return DeliveryFailure(
                problem:
                    "The push key may not send to \(registration.topic). The app and the key must be of the same team.")
        case "ExpiredProviderToken":
            service.signer.dropToken()
            keyProblem = "Apple says that the push key’s signature has expired. Check this machine’s clock."
        case _ where reply.status == 403:
            keyProblem =
                "Apple refuses the push key (\(Wording.oneLine(reason, limit: 60))). It may be revoked or for another environment, "
                + "or its key ID or team ID is wrong."
        case _ where reply.status == 200: keyProblem = nil
        default: return nil
        }
        try await service.signer.note(problem: keyProblem)
        return keyProblem.map { DeliveryFailure(problem: $0, mayPass: reason == "ExpiredProviderToken") }
    }

    private func seal(_ message: PushMessage) throws -> SealedPush {
        try SealedPush(message, key: registration.key, keyName: registration.keyName)
    }

    private func post(_ type: String, _ payload: Payload, to token: String? = nil, headers: [String: String])
        async throws -> HTTPPost
    {
        let common = [
            "authorization": "bearer \(try await service.signer.token())", "content-type": "application/json",
            "apns-push-type": type,
            "apns-topic": registration.topic,
            "apns-expiration": "\(Int(now.timeIntervalSince1970 + Self.secondsToLive))",
        ]
        return HTTPPost(
            address: address(of: token ?? registration.token), headers: common.merging(headers) { $1 },
            body: Array(try WireFormat.encoder.encode(payload)), needsHTTP2: true)
    }

    private func address(of token: String) -> String {
        let (variable, usual) =
            registration.environment == .sandbox
            ? ("ILS_APNS_SANDBOX_URL", "https://api.sandbox.push.apple.com")
            : ("ILS_APNS_URL", "https://api.push.apple.com")
        return "\(service.core.settings.environment.variable(variable) ?? usual)/3/device/\(token)"
    }
}

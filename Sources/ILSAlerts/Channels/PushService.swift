import Cryptography
import Database
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// The browsers that get Web Push, one for each device, and the key by which push services know this server.
package struct PushService: Sendable {
    struct Subscriber: Sendable {
        let deviceID: String
        let deviceName: String
        let endpoint: String
        let point: [UInt8]
        let authSecret: [UInt8]
    }

    private static let keyName = "pushKey"
    /// Push services reject a token that is valid for more than a day.
    private static let tokenSeconds = 12.0 * 3600

    let database: StateDatabase
    let preferences: StoredPreferences
    package let environment: [String: String]
    let changes: ChangeSignal
    let clock: any TimeSource

    package func publicKey() async throws -> PushKey {
        PushKey(publicKey: try await P256Key(der: privateKey()).publicPoint().base64URL)
    }

    /// Whether a test alert has arrived on this device, or with nil on any.
    package func isConfirmed(on device: Device?) async throws -> Bool {
        for subscriber in try await subscribers() where device == nil || subscriber.deviceID == device?.id {
            if try await preferences.value(of: Self.confirmationKey(subscriber.deviceID)) == true { return true }
        }
        return false
    }

    /// It outlasts a subscription that the browser renews by itself.
    func confirm(_ device: Device) async throws {
        guard try await isSubscribed(device) else { throw APIError(.conflict, "This device does not get Web Push.") }
        try await preferences.set(Self.confirmationKey(device.id), to: true)
    }

    private static func confirmationKey(_ deviceID: String) -> String { "pushConfirmed.\(deviceID)" }

    package func isSubscribed(_ device: Device?) async throws -> Bool {
        try await subscribers().contains { $0.deviceID == device?.id }
    }

    /// Replaces the device's earlier subscription. If a browser was paired again, its endpoint moves to the new device.
    package func subscribe(_ device: Device?, with subscription: PushSubscription) async throws {
        try check(endpoint: subscription.endpoint)
        let keys = subscription.keys
        guard let point = [UInt8](base64URL: keys.p256dh), (try? P256Key().sharedSecret(with: point)) != nil else {
            throw APIError(
                .validation, "The p256dh key must be an uncompressed point on the curve P-256, in base64url.")
        }
        guard [UInt8](base64URL: keys.auth)?.count == 16 else {
            throw APIError(.validation, "The auth secret must be 16 bytes, in base64url.")
        }
        try await database.execute(
            "REPLACE INTO push_subscriptions SELECT id, ?, ?, ? FROM devices WHERE id = ?",
            [subscription.endpoint, keys.p256dh, keys.auth, device?.id ?? ""])
        changes.post()
    }

    package func unsubscribe(_ device: Device?) async throws {
        try await preferences.remove(Self.confirmationKey(device?.id ?? ""))
        try await database.execute("DELETE FROM push_subscriptions WHERE device_id = ?", [device?.id ?? ""])
        changes.post()
    }

    package func drop(endpoint: String) async throws {
        for subscriber in try await subscribers() where subscriber.endpoint == endpoint {
            try await preferences.remove(Self.confirmationKey(subscriber.deviceID))
        }
        try await database.execute("DELETE FROM push_subscriptions WHERE endpoint = ?", [endpoint])
        changes.post()
    }

    func subscribers() async throws -> [Subscriber] {
        try await database.query(
            """
            SELECT id, name, endpoint, public_key, auth_secret
            FROM push_subscriptions JOIN devices ON id = device_id ORDER BY created_at
            """
        ) {
            Subscriber(
                deviceID: $0.string(0), deviceName: $0.string(1), endpoint: $0.string(2),
                point: [UInt8](base64URL: $0.string(3)) ?? [], authSecret: [UInt8](base64URL: $0.string(4)) ?? [])
        }
    }

    /// The `Authorization` header of VAPID (RFC 8292).
    func authorization(for endpoint: String) async throws -> String {
        let key = try await P256Key(der: privateKey())
        let claims: JSONValue = [
            "aud": .string(HTTPPost.parts(of: endpoint)?.origin ?? ""),
            "exp": .number((clock.now.timeIntervalSince1970 + Self.tokenSeconds).rounded()),
            // Apple's service requires a contact. The default reveals nothing about the user.
            "sub": .string(environment.variable("ILS_PUSH_CONTACT") ?? "mailto:ils@example.com"),
        ]
        let token = try key.webToken(header: ["typ": "JWT", "alg": "ES256"], claims: claims)
        return "vapid t=\(token),k=\(try key.publicPoint().base64URL)"
    }

    /// Made at first use. Every subscription is bound to it, so it never changes.
    private func privateKey() async throws -> [UInt8] {
        Array(try await preferences.value(of: Self.keyName) { Data(try P256Key().der()) })
    }

    private func check(endpoint: String) throws {
        guard let parts = HTTPPost.parts(of: endpoint), parts.user == nil,
            parts.scheme == "https" || parts.origin == environment["ILS_PUSH_ORIGIN"]
        else { throw APIError(.validation, "The endpoint must be the https address of a push service.") }
    }
}

extension [UInt8] {
    fileprivate init?(base64URL text: String) {
        let standard = text.replacing("-", with: "+").replacing("_", with: "/")
        let padding = String(repeating: "=", count: (4 - standard.utf8.count % 4) % 4)
        guard let data = Data(base64Encoded: standard + padding) else { return nil }
        self.init(data)
    }
}

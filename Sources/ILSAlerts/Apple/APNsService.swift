import Database
import Foundation
import ILSCore
import ILSShared

/// The iPhones that get native push, one registration for each device.
package struct APNsService: Sendable {
    package let signer: APNsSigner
    /// Posted when a device registers.
    let registrations = ChangeSignal()
    let core: CoreServices
    let work: WorkCounter

    /// Nil without a key.
    func status() async throws -> APNsStatus? {
        guard let key = try await signer.key() else { return nil }
        return try await APNsStatus(
            keyId: key.keyId, teamId: key.teamId, devices: channels().map(\.name), problem: signer.problem())
    }

    package func hasKey() async -> Bool { (try? await signer.key()) != nil }

    /// Replaces the device's earlier registration. If the phone was paired again, it moves to the new device.
    package func register(_ device: Device, with registration: APNsRegistration) async throws {
        for token in [registration.token, registration.activityToken].compactMap(\.self)
        where token.wholeMatch(of: /[0-9a-fA-F]{32,512}/) == nil {
            throw APIError(.validation, "A token must be Apple's, in hexadecimal.")
        }
        for name in [registration.topic, registration.keyName] where name.wholeMatch(of: /[A-Za-z0-9.-]{1,155}/) == nil
        {
            throw APIError(.validation, "The topic and the keyName may have only letters, digits, hyphens and periods.")
        }
        guard registration.key.count == 32 else { throw APIError(.validation, "The key must be 32 bytes, in base64.") }
        try await core.database.execute(
            "DELETE FROM apns_devices WHERE device_id != ? AND json_extract(registration_json, '$.token') = ?",
            [device.id, registration.token])
        try await core.database.execute(
            """
            INSERT INTO apns_devices (device_id, registration_json) SELECT id, ?2 FROM devices WHERE id = ?1
            ON CONFLICT DO UPDATE SET registration_json = ?2
            """, [device.id, JSONColumn(registration)])
        registrations.post()
        core.changes.post()
    }

    package func unregister(_ deviceID: String) async throws {
        try await core.database.execute("DELETE FROM apns_devices WHERE device_id = ?", [deviceID])
        core.changes.post()
    }

    func confirm(_ device: Device) async throws {
        guard try await channels().contains(where: { $0.deviceID == device.id }) else {
            throw APIError(.conflict, "This device does not get native push.")
        }
        try await core.database.execute("UPDATE apns_devices SET is_confirmed = 1 WHERE device_id = ?", [device.id])
    }

    /// A newer activity may have registered meanwhile.
    func drop(activityToken: String) async throws {
        try await core.database.execute(
            """
            UPDATE apns_devices SET registration_json = json_remove(registration_json, '$.activityToken')
            WHERE json_extract(registration_json, '$.activityToken') = ?
            """, [activityToken])
    }

    /// Empty without a key.
    func channels() async throws -> [APNsChannel] {
        guard try await signer.key() != nil else { return [] }
        return try await core.database.query(
            "SELECT id, name, registration_json, is_confirmed FROM apns_devices JOIN devices ON id = device_id ORDER BY created_at"
        ) {
            APNsChannel(
                deviceID: $0.string(0), name: $0.string(1), registration: try $0.json(2), isConfirmed: $0.int(3) != 0,
                service: self)
        }
    }
}

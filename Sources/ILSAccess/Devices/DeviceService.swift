import Cryptography
import Database
import Foundation
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// The devices that may use this server. Only the hashes of their tokens are stored.
package struct DeviceService: Sendable {
    /// The two kinds of secret that a device can hold. Neither works in the other's place.
    package enum Credential: String, Sendable {
        case token = "ils_"
        case cookie = "web_"

        /// Whether a text has something in it that looks like either.
        package static func appears(in text: String) -> Bool {
            text.utf8.count >= 68
                && [token, cookie].contains { kind in
                    text.split(separator: kind.rawValue, omittingEmptySubsequences: false).dropFirst().contains {
                        $0.prefix(64).count(where: \.isHexDigit) == 64
                    }
                }
        }

        fileprivate func make() -> String { rawValue + SecureRandom.bytes(32).hex }
    }

    private let database: StateDatabase
    private let clock: any TimeSource
    private let revocations = ChangeSignal()
    /// Called once per device: when it is paired, or when the server first sees a token that was
    /// created without the server.
    private let announcer = Locked<(@Sendable (Device) async throws -> Void)?>(nil)

    init(database: StateDatabase, clock: any TimeSource) { (self.database, self.clock) = (database, clock) }

    /// For commands that run beside the server, or without one.
    package static func using<Value: Sendable>(
        _ folder: DataFolder, _ work: (DeviceService) async throws -> Value
    ) async throws -> Value {
        try await StateDatabase.using(folder) { try await work(DeviceService(database: $0, clock: SystemTime())) }
    }

    /// `inviterID` is the device that asked for its pairing code, which must still be paired.
    package func add(
        named name: String, invitedBy inviterID: String? = nil, holding kind: Credential = .token, isLink: Bool = false
    )
        async throws -> Pairing
    {
        let name = try Self.checked(name: name)
        let pairing = Pairing(token: kind.make(), deviceId: Identifier.make())
        let added = try await database.execute(
            """
            INSERT INTO devices (id, name, token_sha256, created_at, invited_by, is_link) SELECT ?1, ?2, ?3, ?4, ?5, ?6
            WHERE ?5 IS NULL OR EXISTS (SELECT 1 FROM devices WHERE id = ?5)
            """,
            [pairing.deviceId, name, Self.hash(of: pairing.token), clock.now, inviterID, isLink])
        guard added > 0 else { throw PairingCodes.wrongCode }
        try await announceNew()
        return pairing
    }

    package func announceNew(to announce: @escaping @Sendable (Device) async throws -> Void) async throws {
        announcer.withLock { $0 = announce }
        try await announceNew()
    }

    /// Announces the devices that have not been announced yet.
    package func announceNew() async throws {
        guard let announce = announcer.withLock({ $0 }) else { return }
        for device in try await select("WHERE NOT is_announced") {
            let claim = "UPDATE devices SET is_announced = 1 WHERE id = ? AND NOT is_announced"
            if try await database.execute(claim, [device.id]) > 0 { try await announce(device) }
        }
    }

    /// Gives a device a new secret in place of its token, which stops working. Nil if no device has that token.
    package func replace(token: String, with kind: Credential) async throws -> String? {
        guard token.hasPrefix(Credential.token.rawValue) else { return nil }
        let fresh = kind.make()
        let changed = try await database.execute(
            "UPDATE devices SET token_sha256 = ? WHERE token_sha256 = ?", [Self.hash(of: fresh), Self.hash(of: token)])
        return changed > 0 ? fresh : nil
    }

    /// A second secret for a browser that holds a cookie, which a previewed page can push out of the browser's store.
    /// It opens nothing but `renewCookie`.
    package func makeSpare(for device: Device) async throws -> String {
        let spare = SecureRandom.bytes(32).hex
        try await database.execute(
            "UPDATE devices SET spare_sha256 = ? WHERE id = ?", [Self.hash(of: spare), device.id])
        return spare
    }

    /// Nil if no device has this spare.
    package func renewCookie(spare: String) async throws -> String? {
        let fresh = Credential.cookie.make()
        let changed = try await database.execute(
            "UPDATE devices SET token_sha256 = ? WHERE spare_sha256 = ?", [Self.hash(of: fresh), Self.hash(of: spare)])
        return changed > 0 ? fresh : nil
    }

    package func device(id: String) async throws -> Device? { try await select("WHERE id = ?", [id]).first }

    package func device(holding secret: String, as kind: Credential) async throws -> Device? {
        guard secret.hasPrefix(kind.rawValue),
            let device = try await select("WHERE token_sha256 = ?", [Self.hash(of: secret)]).first
        else { return nil }
        if device.lastSeenAt == nil { try await announceNew() }
        if device.lastSeenAt ?? .distantPast < clock.now - 60 {
            database.enqueue("UPDATE devices SET last_seen_at = ? WHERE id = ?", [clock.now, device.id])
        }
        return device
    }

    package func all(askedBy asker: Device? = nil) async throws -> [Device] {
        var devices = try await select("ORDER BY created_at")
        for index in devices.indices { devices[index].isCurrent = devices[index].id == asker?.id }
        return devices
    }

    /// Also revokes the devices that it invited, recursively, except for `asker`. A device that revokes itself only
    /// signs out, and the devices that it invited stay paired.
    package func revoke(_ id: String, askedBy asker: Device? = nil) async throws {
        let id = try Identifier.parse(id, as: "device id")
        let sql = """
            WITH RECURSIVE revoked (id) AS (
                VALUES (?1) UNION SELECT devices.id FROM devices JOIN revoked ON devices.invited_by = revoked.id
                WHERE devices.id != ?2 AND ?1 != ?2
            )
            DELETE FROM devices WHERE id IN revoked
            """
        if id == asker?.id {
            // Its invitees pass to the device that invited it, so that they are revoked with that one.
            try await database.execute(
                "UPDATE devices SET invited_by = (SELECT invited_by FROM devices WHERE id = ?1) WHERE invited_by = ?1",
                [id])
        }
        guard try await !select("WHERE id = ?", [id]).isEmpty,
            try await database.execute(sql, [id, asker?.id ?? ""]) > 0
        else {
            throw APIError(.notFound, "There is no device with this id.")
        }
        revocations.post()
    }

    /// Runs something long-lived, such as a stream, and cancels it if the device is revoked.
    package func whilePaired(_ device: Device, _ work: @escaping @Sendable () async -> Void) async {
        await untilFirstReturns(work) {
            // Subscribe before the first check, or a revocation between the two would be missed.
            var news = revocations.listen().makeAsyncIterator()
            while (try? await select("WHERE id = ?", [device.id]))?.isEmpty == false, await news.next() != nil {}
        }
    }

    static func checked(name: String) throws(APIError) -> String {
        // Names are printed in terminals, which would interpret control characters.
        let printable = name.unicodeScalars.map { $0.properties.generalCategory == .control ? " " : $0 }
        let line = Wording.oneLine(String(String.UnicodeScalarView(printable.prefix(400))), limit: 100)
        guard !line.isEmpty else { throw APIError(.validation, "The deviceName is empty.") }
        return line
    }

    private func select(_ clause: String, _ arguments: [any SQLValue] = []) async throws -> [Device] {
        try await database.query(
            "SELECT id, name, created_at, last_seen_at, invited_by, is_link FROM devices \(clause)", arguments
        ) { row in
            var device = Device(
                id: row.string(0), name: row.string(1), createdAt: row.date(2), lastSeenAt: row.optional(3, row.date))
            (device.invitedBy, device.isLink) = (row.optional(4, row.string), row.int(5) == 0 ? nil : true)
            return device
        }
    }

    private static func hash(of token: String) -> String { Digest.sha256(token.utf8).hex }
}

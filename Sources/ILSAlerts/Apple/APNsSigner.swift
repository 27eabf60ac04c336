import Cryptography
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// The user's key for Apple's push service, and the tokens that it signs.
package struct APNsSigner: Sendable {
    private static let (keyName, problemName) = ("apnsKey", "apnsProblem")
    /// Apple refuses a token that is renewed within 20 minutes, or older than 60.
    private static let tokenSeconds = 40.0 * 60

    let preferences: StoredPreferences
    let changes: ChangeSignal
    let clock: any TimeSource
    private let latest = Locked<(token: String, key: APNsKey, issuedAt: Date)?>(nil)

    package init(core: CoreServices) { (preferences, changes, clock) = (core.preferences, core.changes, core.clock) }

    /// Nil removes it.
    package func setKey(_ given: APNsKey?) async throws {
        if let given {
            try await preferences.set(Self.keyName, to: Self.checked(given))
        } else {
            try await preferences.remove(Self.keyName)
        }
        try await note(problem: nil)
        changes.post()
    }

    func key() async throws -> APNsKey? { try await preferences.value(of: Self.keyName) }
    func problem() async throws -> String? { try await preferences.value(of: Self.problemName) }

    func note(problem new: String?) async throws {
        guard try await problem() != new else { return }
        if let new {
            try await preferences.set(Self.problemName, to: new)
        } else {
            try await preferences.remove(Self.problemName)
        }
    }

    func token() async throws -> String {
        guard let key = try await key() else { throw APIError(.conflict, "The push key has been removed.") }
        return try latest.withLock { latest in
            let now = clock.now
            if let latest, latest.key == key, abs(now.timeIntervalSince(latest.issuedAt)) < Self.tokenSeconds {
                return latest.token
            }
            let token = try P256Key(pem: key.key).webToken(
                header: ["alg": "ES256", "kid": .string(key.keyId)],
                claims: ["iss": .string(key.teamId), "iat": .number(now.timeIntervalSince1970.rounded(.down))])
            latest = (token, key, now)
            return token
        }
    }

    func dropToken() { latest.withLock { $0 = nil } }

    private static func checked(_ given: APNsKey) throws -> APNsKey {
        let ids = try [("key", given.keyId), ("team", given.teamId)].map { name, text in
            let id = text.trimmingCharacters(in: .whitespacesAndNewlines).uppercased()
            guard id.wholeMatch(of: /[A-Z0-9]{10}/) != nil else {
                throw APIError(.validation, "The \(name) ID must be ten letters and digits, as Apple shows it.")
            }
            return id
        }
        // Only the base64 counts, since pasting often joins the lines.
        let encoded = given.key.components(separatedBy: "-----").dropFirst(2).first ?? ""
        guard let der = Data(base64Encoded: encoded, options: .ignoreUnknownCharacters),
            let key = try? P256Key(der: Array(der)),
            (try? P256Key().sharedSecret(with: key.publicPoint())) != nil
        else {
            throw APIError(
                .validation,
                "This is not a push key. Give the whole text of the .p8 file, from BEGIN PRIVATE KEY to its end.")
        }
        return APNsKey(key: try key.pem(), keyId: ids[0], teamId: ids[1])
    }
}

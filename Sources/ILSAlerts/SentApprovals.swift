import HostSystem
import ILSCore

/// The latest approvals that have had their alert. One that outlives the server does not get another.
struct SentApprovals: Sendable {
    private static let key = "alertedApprovals"

    let preferences: StoredPreferences
    private let adding = AsyncLock()

    init(preferences: StoredPreferences) { self.preferences = preferences }

    func contains(_ requestID: String) async throws -> Bool { try await all().contains(requestID) }

    func add(_ requestID: String) async throws {
        try await adding.withLock { try await preferences.set(Self.key, to: Array(all().suffix(99)) + [requestID]) }
    }

    private func all() async throws -> [String] { try await preferences.value(of: Self.key) ?? [] }
}

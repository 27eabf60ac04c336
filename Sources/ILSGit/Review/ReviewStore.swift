import Foundation
import HostSystem
import ILSCore
import ILSShared

/// What the user has done in reviewing one session.
struct Review: Codable, Sendable {
    /// The files as the user last saw them, by folder.
    var seen: [String: Snapshot] = [:]
    /// The versions of each file that are marked as viewed.
    var viewed: [String: [String]] = [:]
    var comments: [ReviewComment] = []
    /// Oldest first.
    var rewinds: [RewindRecord] = []
}

/// The `reviews` table.
struct ReviewStore: Sendable {
    let database: StateDatabase
    /// Serializes changes, each of which reads a row and writes it back.
    private let writing = AsyncLock()

    init(database: StateDatabase) { self.database = database }

    func review(of sessionID: String) async throws -> Review {
        let query = "SELECT review_json FROM reviews WHERE session_id = ?"
        let rows: [Review] = try await database.query(query, [sessionID]) { try $0.json(0) }
        return rows.first ?? Review()
    }

    /// Returns once the change is on disk.
    func update(_ sessionID: String, _ change: (inout Review) throws -> Void) async throws {
        try await writing.withLock {
            var review = try await review(of: sessionID)
            try change(&review)
            try await database.execute("REPLACE INTO reviews VALUES (?, ?)", [sessionID, JSONColumn(review)])
        }
    }

    func seenSnapshots() async throws -> [Snapshot] {
        let reviews: [Review] = try await database.query("SELECT review_json FROM reviews") { try $0.json(0) }
        return reviews.flatMap(\.seen.values)
    }
}

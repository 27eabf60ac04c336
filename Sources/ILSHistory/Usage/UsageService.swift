import Database
import Foundation
import HostSystem
import ILSPresentation
import ILSShared

/// Adds up tokens and cost.
package struct UsageService: Sendable {
    /// What one model used for one transcript around one time.
    struct Entry: Sendable {
        let file: Int
        let model: String?
        let date: Date
        var usage = Usage()
        var costUSD: Double?
    }

    let library: TranscriptLibrary

    private static let unknown = "unknown"

    /// From `from` up to, but not including, `to`.
    package func report(by grouping: UsageGrouping, from: Date?, to: Date?, in zone: TimeZone) async throws
        -> UsageReport
    {
        guard UsageGrouping.choices.contains(grouping) else {
            throw APIError(.validation, "The by parameter must be day, model or project.")
        }
        let (from, to) = (from ?? .distantPast, to ?? .distantFuture)
        guard from <= to else { throw APIError(.validation, "The from parameter must not be later than to.") }
        let entries = try await library.indexer.reading { [catalog = library.catalog] store in
            try await store.queries.snapshot { connection in
                let costs = try CostLedger(reading: connection, catalog: catalog).entries
                return try Self.replies(from: from, to: to, in: connection)
                    + costs.filter { (from..<to).contains($0.date) }
            }
        }
        if grouping == .project { await waitForCatalog(toKnow: Set(entries.map(\.file))) }
        let groups = grouped(entries, by: grouping, days: Days(in: zone))
        return UsageReport(
            groups: groups.sorted {
                grouping == .day ? $0.key < $1.key : ($1.usage.total, $0.key) < ($0.usage.total, $1.key)
            })
    }

    /// Forks and subagents repeat replies, and the copy with the most output has the final figures. Usage is grouped by
    /// quarter hour, since days begin on a quarter hour in every time zone.
    private static func replies(from: Date, to: Date, in connection: Connection) throws -> [Entry] {
        let sql = """
            SELECT file, model, time / 900 * 900 AS quarter,
                sum(input), sum(final_output), sum(cache_read), sum(cache_creation), sum(cost)
            FROM (SELECT *, max(output) AS final_output FROM replies WHERE time >= ? AND time < ? GROUP BY key)
            GROUP BY file, model, quarter
            """
        return try connection.query(sql, [from, to]) { row in
            var entry = Entry(file: row.int(0), model: row.optional(1, row.string), date: row.date(2))
            (entry.usage.inputTokens, entry.usage.outputTokens) = (row.int(3), row.int(4))
            entry.usage.cacheReadInputTokens = row.int(5)
            entry.usage.cacheCreationInputTokens = row.int(6)
            entry.costUSD = row.optional(7, row.double)
            return entry
        }
    }

    private func grouped(_ entries: [Entry], by grouping: UsageGrouping, days: Days) -> [UsageReport.Group] {
        var groups: [String: UsageReport.Group] = [:]
        var dayOfQuarter: [Int: String] = [:]
        func day(of date: Date) -> String {
            let quarter = Int(date.timeIntervalSince1970 / 900)
            let day = dayOfQuarter[quarter] ?? days.key(of: date)
            dayOfQuarter[quarter] = day
            return day
        }
        for entry in entries {
            let name: String? =
                switch grouping {
                case .day: day(of: entry.date)
                case .model: entry.model
                default: project(of: entry.file)
                }
            let key = name ?? Self.unknown
            var group = groups[key] ?? UsageReport.Group(key: key)
            group.usage.add(entry.usage)
            if let cost = entry.costUSD { group.costUSD = (group.costUSD ?? 0) + cost }
            groups[key] = group
        }
        return Array(groups.values)
    }

    /// The catalog learns of a new transcript just after the index does. Until then its project would be unknown.
    private func waitForCatalog(toKnow fileIDs: Set<Int>) async {
        await waitUntil(within: .seconds(1)) { fileIDs.allSatisfy { library.catalog.file(withID: $0) != nil } }
    }

    /// A subagent counts towards its session's project, or towards its own folder if that session is gone.
    private func project(of fileID: Int) -> String? {
        library.catalog.file(withID: fileID).flatMap {
            (library.catalog.transcript(of: $0.claudeID)?.facts.folder ?? $0.facts.folder).map(
                library.catalog.projectPath)
        }
    }
}

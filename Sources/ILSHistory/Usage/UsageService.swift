import ClaudeCode
import Database
import Foundation
import ILSPresentation
import ILSShared

/// Adds up tokens and cost from the ledger.
package struct UsageService: Sendable {
    private struct Sum: Sendable {
        /// A quarter's start, a model, a folder or Claude's id of a session.
        let key: String?
        let title: String?
        let usage: Usage
        let costUSD: Double?
        let isEstimate: Bool
    }

    let ledger: UsageLedger
    let catalog: SessionCatalog

    private static let sessionLimit = 50

    /// From `from` up to, but not including, `to`.
    package func report(by grouping: UsageGrouping, from: Date?, to: Date?, in zone: TimeZone) async throws
        -> UsageReport
    {
        guard UsageGrouping.choices.contains(grouping) else {
            throw APIError(.validation, "The by parameter must be day, model, project or session.")
        }
        let (start, end) = ((from ?? .distantPast).timeIntervalSince1970, (to ?? .distantFuture).timeIntervalSince1970)
        guard start <= end else { throw APIError(.validation, "The from parameter must not be later than to.") }
        let (sums, unpriced) = try await ledger.database.snapshot { connection in
            let sql =
                "SELECT DISTINCT model FROM spending WHERE is_unpriced AND quarter >= ? AND quarter < ? ORDER BY model"
            return (
                try Self.sums(by: grouping, in: start..<end, with: connection),
                try connection.query(sql, [Spending.quarter(of: start), end]) { $0.string(0) }
            )
        }
        var report = UsageReport(groups: groups(of: sums, by: grouping, in: zone))
        (report.unpricedModels, report.pricesDate) = (unpriced.isEmpty ? nil : unpriced, PriceList.date)
        return report
    }

    /// Whole quarters are summed up already. Only those at the two ends need their replies.
    private static func sums(by grouping: UsageGrouping, in times: Range<Double>, with connection: Connection) throws
        -> [Sum]
    {
        let first = min(Double(-Spending.quarter(of: -times.lowerBound)), times.upperBound)
        let last = max(Double(Spending.quarter(of: times.upperBound)), first)
        let (key, join) =
            switch grouping {
            case .day: ("quarter", "")
            case .model: ("model", "")
            default: (grouping == .project ? "folder" : "claude_id", "JOIN sessions ON key = session")
            }
        let sum = { (source: String, range: Range<Double>) in
            let sql = """
                SELECT \(key), \(grouping == .session ? "title" : "NULL"), sum(input), sum(output), sum(cache_read),
                    sum(cache_creation), sum(cost), max(is_estimate) FROM (\(source)) \(join) GROUP BY 1
                """
            return try connection.query(sql, [range.lowerBound, range.upperBound]) {
                Sum(
                    key: $0.optional(0, $0.string), title: $0.optional(1, $0.string), usage: $0.usage(from: 2),
                    costUSD: $0.optional(6, $0.double), isEstimate: $0.int(7) != 0)
            }
        }
        let whole = "SELECT * FROM \(grouping == .day ? "quarters" : "spending") WHERE quarter >= ?1 AND quarter < ?2"
        let part = """
            SELECT s.session, s.quarter, s.model, r.input, r.output, r.cache_read, r.cache_creation, s.is_estimate,
                s.cost * iif(s.listed > 0, ifnull(r.recorded, r.estimate) / s.listed, 1.0 * r.output / s.output) AS cost
            FROM spending s CROSS JOIN replies r ON r.session = s.session AND r.model = s.model
            WHERE s.quarter = CAST(?1 AS INTEGER) / 900 * 900 AND r.time >= ?1 AND r.time < ?2
            """
        let ends = [times.lowerBound..<first, last..<times.upperBound].filter { !$0.isEmpty }
        return try sum(whole, first..<last) + ends.flatMap { try sum(part, $0) }
    }

    private func groups(of sums: [Sum], by grouping: UsageGrouping, in zone: TimeZone) -> [UsageReport.Group] {
        var groups: [String: UsageReport.Group] = [:]
        let days = Days(in: zone)
        var day: (key: String, times: Range<Date>)?
        for sum in sums {
            var key = sum.key ?? (grouping == .session ? "erased" : "unknown")
            if grouping == .day {
                let time = Date(timeIntervalSince1970: Double(Int(key) ?? 0))
                if day?.times.contains(time) != true {
                    day = (days.key(of: time), days.start(of: time, movedBy: 0)..<days.start(of: time, movedBy: 1))
                }
                key = day?.key ?? key
            } else if grouping != .model, sum.key != nil {
                key = grouping == .project ? catalog.projectPath(of: key) : catalog.owner(of: key)
            }
            groups[key, default: UsageReport.Group(key: key)].add(
                sum.usage, costing: sum.costUSD, isEstimate: sum.isEstimate)
            if let title = sum.title { groups[key]?.title = title }
        }
        return switch grouping {
        case .day: groups.values.sorted { $0.key < $1.key }
        case .session: costliest(of: groups.values.sorted { ($1.costUSD ?? 0, $0.key) < ($0.costUSD ?? 0, $1.key) })
        default: groups.values.sorted { ($1.usage.total, $0.key) < ($0.usage.total, $1.key) }
        }
    }

    private func costliest(of groups: [UsageReport.Group]) -> [UsageReport.Group] {
        let named = groups.prefix(Self.sessionLimit).map { group in
            var (group, session) = (group, catalog.session(group.key))
            group.title = session?.title ?? group.title.map { Wording.oneLine($0, limit: SessionRules.nameLimit) }
            group.sessionId = session?.deletedAt == nil ? session?.id : nil
            return group
        }
        var others = UsageReport.Group(key: "others")
        for group in groups.dropFirst(Self.sessionLimit) {
            others.add(group.usage, costing: group.costUSD, isEstimate: group.isEstimate == true)
        }
        return named + (groups.count > named.count ? [others] : [])
    }
}

extension UsageReport.Group {
    fileprivate mutating func add(_ more: Usage, costing cost: Double?, isEstimate: Bool) {
        usage.add(more)
        if let cost { costUSD = (costUSD ?? 0) + cost }
        self.isEstimate = self.isEstimate == true || isEstimate
    }
}

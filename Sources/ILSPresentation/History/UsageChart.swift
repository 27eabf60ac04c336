import Foundation
import ILSShared

/// How far back the usage screen looks.
public enum UsagePeriod: String, CaseIterable, Identifiable, Sendable {
    case week, month, all

    public var id: Self { self }
    public var label: String { dayCount.map { "\($0) days" } ?? "All time" }

    public func start(in zone: TimeZone, now: Date = Date()) -> Date? {
        let days = Days(in: zone)
        return dayCount.map { days.start(of: now, movedBy: 1 - $0) }
    }

    private var dayCount: Int? { self == .week ? 7 : self == .month ? 30 : nil }
}

extension UsageGrouping {
    public static let choices: [Self] = [.day, .model, .project, .session]
    public var label: String { rawValue.capitalized }
}

/// A usage report as figures and bars.
public struct UsageChart: Equatable, Sendable {
    public struct Figure: Equatable, Identifiable, Sendable {
        public let label: String
        public let value: String
        public var id: String { label }
    }

    public struct Bar: Equatable, Identifiable, Sendable {
        public let id: String
        public fileprivate(set) var label: String
        public let tokens: Int
        /// The bar's relative length. The longest bar has 1.
        public let share: Double
        /// The tokens, and the cost if there is one.
        public let amount: String
        /// For a session that can be opened.
        public let sessionID: String?
    }

    public let explanation: String
    /// Names the models whose cost is missing.
    public let warning: String?

    public let figures: [Figure]
    /// For a report by day, each day of the period in order, with or without use. Otherwise empty.
    public let columns: [Bar]
    /// One for each group: the latest day or the largest group first.
    public let rows: [Bar]

    /// What the columns show, or nil if there are too few to draw.
    public var columnsCaption: String? {
        columns.count > 1 ? "Tokens a day, up to \(Wording.short(columns.map(\.tokens).max() ?? 0))" : nil
    }

    private static let columnLimit = 120

    public init(
        _ report: UsageReport, by grouping: UsageGrouping, period: UsagePeriod, in zone: TimeZone, now: Date = Date()
    ) {
        explanation =
            "Tokens include those read from and written to the cache. A cost with ≈ is partly estimated from the list "
            + "prices\(report.pricesDate.map { " of \($0)" } ?? ""). Any other is what Claude Code recorded. A subscription is not billed by these."
        warning = report.unpricedModels.map {
            "ILS has no price for \($0.prefix(5).joined(separator: ", "))\($0.count > 5 ? " and others" : ""), so that cost is left out."
        }
        let totals = report.totals
        let counts: KeyValuePairs = [
            "Input": totals.inputTokens, "Output": totals.outputTokens, "Cache read": totals.cacheReadInputTokens,
            "Cache write": totals.cacheCreationInputTokens,
        ]
        figures =
            [
                Figure(label: "Tokens", value: Wording.short(totals.total)),
                Figure(label: "Cost", value: Self.cost(report.costUSD, isEstimate: report.isEstimate)),
            ] + counts.map { Figure(label: $0.key, value: Wording.short($0.value)) }
        let largest = report.groups.map { Self.size(of: $0, by: grouping) }.max() ?? 1
        var bars = report.groups.map { Self.bar(of: $0, by: grouping, largest: largest) }
        // Projects with the same name are distinguished by their parent folder.
        let namesakes = Dictionary(grouping: bars.indices) { bars[$0].label }.values.filter { $0.count > 1 }
        for index in namesakes.joined() where grouping == .project {
            bars[index].label = bars[index].id.split(separator: "/").suffix(2).joined(separator: "/")
        }
        rows = grouping == .day ? bars.reversed() : bars
        columns = grouping == .day ? Self.everyDay(of: bars, in: period, zone: zone, now: now) : []
    }

    private static func everyDay(of bars: [Bar], in period: UsagePeriod, zone: TimeZone, now: Date) -> [Bar] {
        let days = Days(in: zone)
        guard let first = period.start(in: zone, now: now).map(days.key) ?? bars.first?.id else { return [] }
        return (1 - columnLimit...0).map { days.key(of: days.start(of: now, movedBy: $0)) }.filter { $0 >= first }
            .map { key in bars.first { $0.id == key } ?? bar(of: UsageReport.Group(key: key), by: .day, largest: 1) }
    }

    /// Sessions are compared by their cost.
    private static func size(of group: UsageReport.Group, by grouping: UsageGrouping) -> Double {
        grouping == .session ? group.costUSD ?? 0 : Double(group.usage.total)
    }

    private static func cost(_ dollars: Double?, isEstimate: Bool?) -> String {
        dollars.map { (isEstimate == true ? "≈ " : "") + Wording.cost($0) } ?? "No price"
    }

    private static func bar(of group: UsageReport.Group, by grouping: UsageGrouping, largest: Double) -> Bar {
        let tokens = group.usage.total
        let label =
            switch grouping {
            case .day: Days.label(of: group.key)
            case .project: Folder(path: group.key).name
            case .session:
                ["erased": "Erased sessions", "others": "All other sessions"][group.key] ?? group.title ?? "Untitled"
            default: group.key
            }
        let cost = tokens == 0 && group.costUSD == nil ? "" : " · " + cost(group.costUSD, isEstimate: group.isEstimate)
        return Bar(
            id: group.key, label: label, tokens: tokens,
            share: largest > 0 ? size(of: group, by: grouping) / largest : 0,
            amount: Wording.short(tokens) + cost, sessionID: group.sessionId)
    }
}

/// Tokens and cost, also of transcripts that are gone. Each reply of the model counts once, however many files repeat it.
public struct UsageReport: Codable, Hashable, Sendable {
    /// The usage of one day, model, project or session.
    public struct Group: Codable, Hashable, Sendable {
        /// A day as `2026-01-31`, a model's name, a project's path, or a session's id. Among sessions, `erased` stands for
        /// all that were erased, and `others` for those beyond the costliest 50.
        public var key: String
        public var usage = Usage()
        /// In US dollars. Nil if all of its replies are from `unpricedModels`.
        public var costUSD: Double?
        /// Whether some of the cost comes from the price list, and not from Claude Code's own records.
        public var isEstimate: Bool?
        /// For a session.
        public var title: String?
        /// For a session that can still be opened.
        public var sessionId: String?

        package init(key: String) { self.key = key }
    }

    /// The sum of the tokens of all groups.
    public var totals = Usage()
    /// The sum of the groups' costs in US dollars, or nil if no group has one.
    public var costUSD: Double?
    /// Whether any group's cost is an estimate.
    public var isEstimate: Bool?
    /// The models whose tokens are counted but whose cost is missing, since the price list does not have them.
    public var unpricedModels: [String]?
    /// The day of the price list.
    public var pricesDate: String?
    /// Days are in chronological order, without those that had no usage. Models and projects are sorted by their tokens,
    /// and sessions by their cost, largest first.
    public var groups: [Group]

    package init(groups: [Group]) {
        self.groups = groups
        isEstimate = groups.contains { $0.isEstimate == true }
        for group in groups {
            totals.add(group.usage)
            if let cost = group.costUSD { costUSD = (costUSD ?? 0) + cost }
        }
    }
}

/// How a usage report is grouped.
public struct UsageGrouping: OpenName {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    public static let day = Self(rawValue: "day")
    public static let model = Self(rawValue: "model")
    public static let project = Self(rawValue: "project")
    public static let session = Self(rawValue: "session")
}

extension Usage {
    package var total: Int { inputTokens + outputTokens + cacheReadInputTokens + cacheCreationInputTokens }

    package mutating func add(_ other: Usage) {
        inputTokens += other.inputTokens
        outputTokens += other.outputTokens
        cacheReadInputTokens += other.cacheReadInputTokens
        cacheCreationInputTokens += other.cacheCreationInputTokens
    }
}

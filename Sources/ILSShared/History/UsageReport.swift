/// Tokens and cost over all transcripts. Each reply of the model counts once, however many files repeat it.
public struct UsageReport: Codable, Hashable, Sendable {
    /// The usage of one day, model or project.
    public struct Group: Codable, Hashable, Sendable {
        /// A day as `2026-01-31`, a model's name, or a project's path.
        public var key: String
        public var usage = Usage()
        /// The cost that Claude Code recorded, in US dollars, which may not cover all the tokens. Nil if it recorded
        /// none.
        public var costUSD: Double?

        package init(key: String) { self.key = key }
    }

    /// The sum of the tokens of all groups.
    public var totals = Usage()
    /// The sum of the groups' costs in US dollars, or nil if no group has one.
    public var costUSD: Double?
    /// Days are in chronological order, without those that had no usage. Models and projects are sorted largest first.
    public var groups: [Group]

    package init(groups: [Group]) {
        self.groups = groups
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

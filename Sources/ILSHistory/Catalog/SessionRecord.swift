import ClaudeCode
import Database
import Foundation
import ILSCore
import ILSPresentation
import ILSShared

/// What ILS knows about a session. An external session is stored in `state.db` only once the user has changed it.
package struct SessionRecord: Equatable, Sendable {
    /// One of Claude's transcripts that holds a stretch of the session.
    package struct Segment: Codable, Equatable, Sendable {
        /// Records that the user rewound to a row. It applies until a new message is written, which
        /// then follows that row.
        package struct Cut: Codable, Equatable, Sendable {
            /// No row has this id, so a conversation that ends there is empty.
            package static let beforeAllRows = "start"

            package let row: String
            /// The key of the last prompt or reply row at the time of the rewind. A newer one ends the cut.
            package let lastWord: Int

            package init(row: String, lastWord: Int) { (self.row, self.lastWord) = (row, lastWord) }
        }

        package var claudeID: String
        /// Where the session leaves this transcript, if it was forked from it.
        package var lastRow: String?
        /// The CLI's running total, as far as the session has been charged for it.
        package var runningCostUSD: Double?
        package var cut: Cut?

        package init(claudeID: String) { self.claudeID = claudeID }

        /// The row at which the session stops in this transcript, if that is not its last.
        package func end(in transcript: Transcript) -> String? {
            lastRow ?? cut.flatMap { $0.lastWord == transcript.lastWord?.value ? $0.row : nil }
        }
    }

    /// The usage limit that ended the last turn.
    package struct Limit: Codable, Equatable, Sendable {
        package var shown: UsageLimit
        package let reachedAt: Date
        /// The id of the message that continues the session, so that it runs only once.
        package let messageID: String

        package init(_ shown: UsageLimit, reachedAt: Date) {
            (self.shown, self.reachedAt, messageID) = (shown, reachedAt, Identifier.make())
        }
    }

    /// How the last turn that ran in ILS ended.
    package struct Outcome: Codable, Equatable, Sendable {
        package var words: String?
        package var changes: TurnChanges?
        package var isUnread = false

        package init() {}
    }

    /// Every stored property, with its column in the `sessions` table.
    package static let columns: [Column<SessionRecord>] = [
        Column("id", \.id),
        Column("path", \.path),
        Column("name", \.name),
        Column("first_prompt", \.firstPrompt),
        Column("forked_from", \.forkedFrom),
        Column("source", \.source),
        Column("began_in_terminal", \.beganInTerminal),
        Column("is_pinned", \.isPinned),
        Column("status", \.status),
        Column("status_reason", \.statusReason),
        Column("message_count", \.messageCount),
        Column("total_cost_usd", \.totalCostUSD),
        Column("options_json", json: \.options),
        Column("segments_json", json: \.segments),
        Column("retired_json", json: \.retiredIDs),
        Column("context_json", json: \.context),
        Column("grants_json", json: \.grants),
        Column("created_at", \.createdAt),
        Column("last_active_at", \.lastActiveAt),
        Column("deleted_at", \.deletedAt),
        Column("archived_through", \.archivedThrough),
        Column("limit_json", json: \.limit),
        Column("cancelled_jobs_json", json: \.cancelledJobIDs),
        Column("outcome_json", json: \.outcome),
    ]

    package private(set) var id: String
    package var path: String
    package var name: String?
    package var firstPrompt: String?
    package var forkedFrom: String?
    package var source = SessionSource.ils
    package var beganInTerminal = false
    package var isPinned = false
    package var status = SessionStatus.idle
    package var statusReason: String?
    package var messageCount = 0
    package var totalCostUSD: Double?
    package var options = SessionOptions()
    /// Oldest first. The last is the one that Claude writes to, and has no file before its first message.
    package var segments: [Segment]
    /// Transcripts that belonged to the session until it was rewound to before their start.
    package var retiredIDs: [String] = []
    package var context: ContextUse?
    package var grants = Grants()
    package var createdAt: Date
    package var lastActiveAt: Date
    package var deletedAt: Date?
    /// Its last activity when it was archived. Any later activity, in ILS or in a terminal, brings it back.
    package var archivedThrough: Date?
    package var limit: Limit?
    /// Jobs of Claude's that the user has cancelled. A new process restores them until Claude has deleted them.
    package var cancelledJobIDs: [String] = []
    package var outcome = Outcome()
    /// These two are not stored, since the session's process reports them.
    package var backgroundTasks: Int?
    package var jobs: [ScheduledJob] = []

    package init(id: String, path: String, claudeIDs: [String], createdAt: Date) {
        (self.id, self.path, self.createdAt, lastActiveAt) = (id, path, createdAt, createdAt)
        segments = claudeIDs.map(Segment.init)
    }

    package var claudeID: String { segments.last?.claudeID ?? id }

    package var remainingBudget: Double? { options.maxBudgetUSD.map { $0 - (totalCostUSD ?? 0) } }

    /// Whether the session works, or will without anyone asking.
    var hasWork: Bool {
        status.isBusy || backgroundTasks != nil || !jobs.isEmpty || awaitedLimit != nil
    }

    /// The limit after whose reset the session will go on by itself.
    package var awaitedLimit: Limit? { limit?.shown.willContinue == true && deletedAt == nil ? limit : nil }

    /// The transcripts that are its own, and not its parent's.
    package var ownClaudeIDs: [String] { segments.reversed().prefix { $0.lastRow == nil }.map(\.claudeID) + retiredIDs }

    /// Whether ILS retains its transcripts after Claude Code's clean-up.
    var isKept: Bool { isPinned || source == .ils || totalCostUSD != nil }

    /// Throws if the change is not valid.
    package func options(after change: SessionChange, on server: ServiceSettings) throws(APIError) -> SessionOptions {
        let given = change.options
        let options = SessionOptions(
            model: change.value(.model, given.model, else: options.model),
            fallbackModel: change.value(.fallbackModel, given.fallbackModel, else: options.fallbackModel),
            permissionMode: given.permissionMode ?? options.permissionMode,
            systemPrompt: change.value(.systemPrompt, given.systemPrompt, else: options.systemPrompt),
            maxBudgetUSD: change.value(.maxBudgetUSD, given.maxBudgetUSD, else: options.maxBudgetUSD),
            maxTurns: change.value(.maxTurns, given.maxTurns, else: options.maxTurns),
            effort: change.value(.effort, given.effort, else: options.effort),
            fastMode: change.value(.fastMode, given.fastMode, else: options.fastMode),
            continuesAfterLimit: change.value(
                .continuesAfterLimit, given.continuesAfterLimit, else: options.continuesAfterLimit))
        try SessionRules.check(name: name(after: change), options: options)
        try server.checkAllowed(given.permissionMode)
        return options
    }

    /// `options` come from `options(after:on:)`, which has checked the change.
    package mutating func apply(_ change: SessionChange, options: SessionOptions) {
        name = name(after: change)
        if (options.continuesAfterLimit == true) != (self.options.continuesAfterLimit == true) {
            limit?.shown.willContinue = options.continuesAfterLimit == true
        }
        self.options = options
        isPinned = change.pinned ?? isPinned
        outcome.isUnread = change.isUnread ?? (outcome.isUnread && change.isArchived != true)
    }

    private func name(after change: SessionChange) -> String? {
        change.value(.name, change.name?.trimmingCharacters(in: .whitespacesAndNewlines), else: name)
    }
}

extension SessionChange {
    /// A blank text removes a value, as null does.
    fileprivate func value<Value>(_ field: Field, _ given: Value?, else present: Value?) -> Value? {
        let isBlank = (given as? String)?.allSatisfy(\.isWhitespace) == true
        return isBlank || unset.contains(field) ? nil : given ?? present
    }
}

extension SessionSource: ColumnValue {}
extension SessionStatus: ColumnValue {}

extension OpenName where Self: ColumnValue {
    package var stored: StoredValue { .text(rawValue) }

    package init(from row: Row, at index: Int32) { self.init(rawValue: row.string(index)) }
}

import ClaudeCode
import Foundation
import ILSPresentation
import ILSShared

/// What ILS knows about a session. One from a terminal is stored in `state.db` only once the user has changed it.
struct SessionRecord: Equatable, Sendable {
    /// One of Claude's transcripts that holds a stretch of the session.
    struct Segment: Codable, Equatable, Sendable {
        /// The user has gone back to a row. That holds until something new is said, which then follows that row.
        struct Cut: Codable, Equatable, Sendable {
            let row: String
            /// The key of the transcript's last word at the time.
            let lastWord: Int
        }

        var claudeID: String
        /// Where the session leaves this transcript, if it was forked from it.
        var lastRow: String?
        /// The CLI's running total at its latest result in this transcript.
        var runningCostUSD: Double?
        var cut: Cut?

        /// The row at which the session stops in this transcript, if that is not its last.
        func end(in transcript: Transcript) -> String? {
            lastRow ?? cut.flatMap { $0.lastWord == transcript.lastWord?.value ? $0.row : nil }
        }
    }

    let id: String
    var path: String
    var name: String?
    var firstPrompt: String?
    var forkedFrom: String?
    var source = SessionSource.ils
    var beganInTerminal = false
    var isPinned = false
    var status = SessionStatus.idle
    var statusReason: String?
    var messageCount = 0
    var totalCostUSD: Double?
    var options = SessionOptions()
    /// Oldest first. The last is the one that Claude writes to, and has no file before its first message.
    var segments: [Segment]
    /// Transcripts that were its own before it went back beyond their start.
    var retiredIDs: [String] = []
    var context: ContextUse?
    var grants = Grants()
    var createdAt = Date()
    var lastActiveAt = Date()
    var deletedAt: Date?
    /// Not stored: they end with the server.
    var backgroundTasks: Int?

    var claudeID: String { segments.last?.claudeID ?? id }

    var remainingBudget: Double? { options.maxBudgetUSD.map { $0 - (totalCostUSD ?? 0) } }

    /// The transcripts that are its own, and not its parent's.
    var ownClaudeIDs: [String] { segments.reversed().prefix { $0.lastRow == nil }.map(\.claudeID) + retiredIDs }

    /// Whether its transcripts outlast Claude Code's clean-up.
    var isKept: Bool { isPinned || source == .ils || totalCostUSD != nil }

    /// Applies a change, or throws if the outcome would not be valid.
    mutating func apply(_ change: SessionChange, on server: ServiceSettings) throws(APIError) {
        func value<Value>(_ field: SessionChange.Field, _ given: Value?, else present: Value?) -> Value? {
            let isBlank = (given as? String)?.allSatisfy(\.isWhitespace) == true
            return isBlank || change.unset.contains(field) ? nil : given ?? present
        }
        let given = change.options
        let name = value(.name, change.name?.trimmingCharacters(in: .whitespacesAndNewlines), else: name)
        let options = SessionOptions(
            model: value(.model, given.model, else: options.model),
            fallbackModel: value(.fallbackModel, given.fallbackModel, else: options.fallbackModel),
            permissionMode: given.permissionMode ?? options.permissionMode,
            systemPrompt: value(.systemPrompt, given.systemPrompt, else: options.systemPrompt),
            maxBudgetUSD: value(.maxBudgetUSD, given.maxBudgetUSD, else: options.maxBudgetUSD),
            maxTurns: value(.maxTurns, given.maxTurns, else: options.maxTurns))
        try SessionRules.check(name: name, options: options)
        try server.checkAllowed(given.permissionMode)
        self.name = name
        self.options = options
        isPinned = change.pinned ?? isPinned
    }
}

extension ServiceSettings {
    func checkAllowed(_ mode: PermissionMode?) throws(APIError) {
        if mode == .bypassPermissions && !allowsBypass {
            throw APIError(
                .forbidden, "The bypassPermissions mode needs a server that was started with --allow-bypass.")
        }
    }
}

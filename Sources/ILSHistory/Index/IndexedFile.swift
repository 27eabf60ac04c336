import ClaudeCode
import Database

/// What the index knows about one transcript.
package final class IndexedFile: Sendable {
    package struct Counts {
        /// The number of messages on the current branch.
        package var messages = 0
        /// The number of message rows that are not on the current branch.
        var abandoned = 0
    }

    package let id: Int
    package let name: TranscriptName
    /// Claude's id of the session, or of the parent session for a subagent's transcript.
    package let claudeID: String
    let isSubagent: Bool
    /// Whether Claude Code has deleted it, and only ILS's copy is left.
    let isOnlyKept: Bool
    package let mark: ReadMark
    package let facts: TranscriptFacts
    package let counts: Counts

    init(id: Int, name: TranscriptName, isOnlyKept: Bool, mark: ReadMark, facts: TranscriptFacts, counts: Counts) {
        self.id = id
        self.name = name
        self.isOnlyKept = isOnlyKept
        self.mark = mark
        self.facts = facts
        self.counts = counts
        claudeID = name.sessionID ?? facts.sessionID ?? ""
        isSubagent = name.isSubagent
    }
}

/// Its row in the `files` table.
extension IndexedFile {
    package static let columns = """
        name, session, is_only_kept, messages, abandoned, offset, size, inode, modified, fingerprint, folder, branch,
        first_prompt, custom_title, generated_title, model, mode, first_at, last_at, cost, fork_of, forked_at
        """

    package var values: [any SQLValue] {
        [
            name.path, claudeID, isOnlyKept, counts.messages, counts.abandoned,
            mark.offset, mark.size, mark.inode, mark.modified, mark.fingerprint,
            facts.folder, facts.gitBranch, facts.firstPrompt, facts.customTitle, facts.generatedTitle, facts.model,
            facts.permissionMode, facts.firstAt, facts.lastAt, facts.costUSD, facts.forkOf, facts.forkedAt,
        ]
    }

    /// From the `columns`, followed by the id.
    convenience init(_ row: Row) {
        let text = { row.optional($0, row.string) }
        let date = { row.optional($0, row.date) }
        var mark = ReadMark()
        mark.offset = row.int(5)
        mark.size = row.int(6)
        mark.inode = row.int(7)
        (mark.modified, mark.fingerprint) = (row.int(8), row.int(9))
        var facts = TranscriptFacts()
        facts.sessionID = row.string(1).isEmpty ? nil : row.string(1)
        facts.folder = text(10)
        facts.gitBranch = text(11)
        facts.firstPrompt = text(12)
        facts.customTitle = text(13)
        facts.generatedTitle = text(14)
        facts.model = text(15)
        facts.permissionMode = text(16)
        facts.firstAt = date(17)
        facts.lastAt = date(18)
        facts.costUSD = row.optional(19, row.double)
        facts.forkOf = text(20)
        facts.forkedAt = date(21)
        self.init(
            id: row.int(22), name: TranscriptName(stored: row.string(0)), isOnlyKept: row.int(2) != 0, mark: mark,
            facts: facts, counts: Counts(messages: row.int(3), abandoned: row.int(4)))
    }
}

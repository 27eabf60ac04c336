import Foundation
import HostSystem
import ILSShared

/// Everything that the index needs from one range of a transcript.
package struct TranscriptDigest: Sendable {
    /// The searchable text of a message. That of a tool's output is left empty, and is read later.
    package struct Passage: Sendable {
        /// The position of its last row in `rows`.
        fileprivate var row: Int
        package var text: String
        package let kind: SearchHit.Kind
        package let date: Date
    }

    /// A call of a tool that writes a file.
    package struct Edit: Sendable {
        package let call: RowKey
        package let path: String
        package let passage: Int
    }

    /// One response of the model's API, with its token counts so far.
    package struct Reply: Sendable {
        package let key: RowKey
        /// The session that asked for it, if the row says. A fork's file has its parent's replies too.
        package let sessionID: String?
        package let date: Date
        package let call: ModelCall
        /// Only early versions record it.
        package let costUSD: Double?
    }

    /// What the session has cost so far, as the CLI notes when it exits. The sum carries over into resumed sessions and
    /// forks, which then share its `origin`.
    package struct RunningCost: Sendable {
        package let origin: Int
        package let date: Date
        package let costUSD: Double
        package let outputTokens: Int?
    }

    /// Whether the file was rewritten, so that what was read earlier must be discarded.
    package let startsOver: Bool
    package private(set) var mark = ReadMark()
    package private(set) var facts: TranscriptFacts
    package private(set) var rows: [OutlineRow] = []
    package var passages: [Passage] = []
    package private(set) var edits: [Edit] = []
    package private(set) var failedCalls: [RowKey] = []
    package private(set) var replies: [Reply] = []
    package private(set) var costs: [RunningCost] = []
    /// Whether the file had more than the budget allowed.
    package private(set) var hasMore = false

    /// Titles in version 1, each for the conversation that ends at a row, which may be in another file.
    private var summaries: [(leaf: RowKey, title: String)] = []
    private let project: String

    /// Resumes reading at `mark`, given the facts gathered up to there. Blocks the calling thread.
    package init(of path: String, in project: String, after mark: ReadMark, facts: TranscriptFacts, budget: Int) throws
    {
        let file = try TranscriptFile(path)
        startsOver = try !file.continues(mark)
        self.facts = startsOver ? TranscriptFacts() : facts
        self.project = project
        let modified = file.info.modifiedAt
        self.mark = try file.read(from: startsOver ? 0 : mark.offset, budget: budget) { place, record in
            guard let record else { return rows.append(OutlineRow(tooLongAt: place.lowerBound)) }
            add(record, at: place, orDate: modified)
        }
        hasMore = self.mark.size < file.info.size
    }

    /// Takes a title from the summaries, given the whole outline.
    package mutating func adoptSummary(in outline: [OutlineRow]) {
        let own = summaries.last { summary in outline.contains { $0.key == summary.leaf } }
        facts.generatedTitle = own?.title ?? facts.generatedTitle
    }

    /// The bytes from the first row of a passage's message to its last, given the whole outline.
    package func place(of passage: Passage, in outline: [OutlineRow]) -> Range<Int> {
        let last = rows[passage.row]
        guard last.traits.contains(.reply) else { return last.place }
        let reply = outline[...(outline.count - rows.count + passage.row)].reversed().prefix {
            $0.group == last.group || $0.traits.isDisjoint(with: [.reply, .prompt])
        }
        return (reply.last { $0.group == last.group } ?? last).offset..<last.place.upperBound
    }

    private mutating func add(_ record: Fields, at place: Range<Int>, orDate date: Date) {
        let entry = Entry(record, outputLimit: 0, date: facts.lastAt ?? date)
        if let row = OutlineRow(record, entry: entry, at: place) { rows.append(row) }
        guard let entry else { return addBookkeeping(record, at: facts.lastAt ?? date) }
        facts.note(entry, from: record, in: project)
        addPassage(of: entry)
        addEdits(of: entry)
        addReply(entry, from: record)
    }

    /// Each row of a reply repeats its token counts, which are recorded only when they change.
    private mutating func addReply(_ entry: Entry, from record: Fields) {
        guard let message = record.object("message"), let usage = message.object("usage"), entry.role == .assistant,
            case let model = message.string("model"), model != "<synthetic>"
        else { return }
        let key = RowKey(entry.replyID ?? entry.rowID)
        let reply = Reply(
            key: key, sessionID: record.flag("isSidechain") ? nil : record.originalSessionID,
            date: entry.createdAt, call: ModelCall(model: model ?? "unknown", usage), costUSD: record.dollars("costUSD")
        )
        if replies.last.map({ $0.key == key && $0.call == reply.call && $0.costUSD == reply.costUSD }) != true {
            replies.append(reply)
        }
    }

    private mutating func addEdits(of entry: Entry) {
        for block in entry.blocks {
            if case .toolResult(let result) = block, result.isError { failedCalls.append(RowKey(result.toolUseId)) }
            guard case .toolUse(let use) = block, ["Edit", "Write", "MultiEdit", "NotebookEdit"].contains(use.name),
                let path = (use.input["file_path"] ?? use.input["notebook_path"])?.string, !path.isEmpty
            else { continue }
            edits.append(Edit(call: RowKey(use.id), path: path, passage: passages.count - 1))
        }
    }

    private mutating func addPassage(of entry: Entry) {
        if entry.hasToolResult {
            passages.append(Passage(row: rows.count - 1, text: "", kind: .output, date: entry.createdAt))
        }
        let text = entry.searchableText
        guard !text.isEmpty else { return }
        if entry.replyID != nil, let last = passages.indices.last, rows[passages[last].row].group == rows.last?.group {
            passages[last].text += "\n" + text
            passages[last].row = rows.count - 1
        } else {
            passages.append(
                Passage(
                    row: rows.count - 1, text: text, kind: entry.role == .user ? .prompt : .reply, date: entry.createdAt
                ))
        }
    }

    private mutating func addBookkeeping(_ record: Fields, at date: Date) {
        let type = record.string("type")
        facts.note(record, ofType: type)
        if type == "summary", let leaf = record.string("leafUuid"),
            let title = TranscriptFacts.text("summary", in: record)
        {
            summaries = summaries.suffix(99) + [(RowKey(leaf), title)]
        }
        if type == "cost-state" { addCosts(record, at: date) }
    }

    private mutating func addCosts(_ record: Fields, at date: Date) {
        guard let total = record.dollars("totalCostUSD") else { return }
        let models = record.object("modelUsage")
        let outputs = (models?.keys ?? []).compactMap { models?.object($0)?.int("outputTokens") }.map {
            min(max(0, $0), 1 << 40)
        }
        costs.append(
            RunningCost(
                origin: record.int("startTime") ?? 0, date: date, costUSD: total,
                outputTokens: outputs.isEmpty ? nil : outputs.reduce(0, +)))
    }
}

import Foundation
import HostSystem
import ILSShared

/// Everything that the index needs from one range of a transcript.
package struct TranscriptDigest: Sendable {
    /// The searchable text of a message.
    package struct Passage: Sendable {
        /// The position of its last row in `rows`.
        fileprivate var row: Int
        package var text: String
        package let isPrompt: Bool
        package let date: Date
    }

    /// One response of the model's API, with its token counts so far.
    package struct Reply: Sendable {
        package let key: RowKey
        package let model: String?
        package let date: Date
        package let usage: Usage
        /// Only early versions record it.
        package let costUSD: Double?
    }

    /// What one model has cost so far, as the CLI notes when it exits. The sum carries over into resumed sessions and
    /// forks, which then share its `origin`.
    package struct RunningCost: Sendable {
        package let origin: Int
        package let model: String?
        package let date: Date
        package let costUSD: Double
    }

    /// Whether the file was rewritten, so that what was read earlier must be discarded.
    package let startsOver: Bool
    package private(set) var mark = ReadMark()
    package private(set) var facts: TranscriptFacts
    package private(set) var rows: [OutlineRow] = []
    package var passages: [Passage] = []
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
        addReply(entry, from: record)
    }

    /// Each row of a reply repeats its token counts, which are recorded only when they change.
    private mutating func addReply(_ entry: Entry, from record: Fields) {
        guard let message = record.object("message"), let usage = message.object("usage"), entry.role == .assistant,
            case let model = message.string("model"), model != "<synthetic>"
        else { return }
        let key = RowKey(entry.replyID ?? entry.rowID)
        let reply = Reply(
            key: key, model: model, date: entry.createdAt, usage: Usage(usage), costUSD: record.dollars("costUSD"))
        if replies.last.map({ $0.key == key && $0.usage == reply.usage && $0.costUSD == reply.costUSD }) != true {
            replies.append(reply)
        }
    }

    private mutating func addPassage(of entry: Entry) {
        let text = entry.searchableText
        guard !text.isEmpty else { return }
        if entry.replyID != nil, let last = passages.indices.last, rows[passages[last].row].group == rows.last?.group {
            passages[last].text += "\n" + text
            passages[last].row = rows.count - 1
        } else {
            passages.append(Passage(row: rows.count - 1, text: text, isPrompt: entry.isPrompt, date: entry.createdAt))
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

    /// For each model or, where the record does not tell them apart, for all together.
    private mutating func addCosts(_ record: Fields, at date: Date) {
        let origin = record.int("startTime") ?? 0
        let models = record.object("modelUsage")
        let byModel = (models?.keys ?? []).compactMap { model in
            models?.object(model)?.dollars("costUSD").map {
                RunningCost(origin: origin, model: model, date: date, costUSD: $0)
            }
        }
        costs += byModel
        if byModel.isEmpty, let total = record.dollars("totalCostUSD") {
            costs.append(RunningCost(origin: origin, model: nil, date: date, costUSD: total))
        }
    }
}

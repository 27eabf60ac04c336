import Foundation
import HostSystem
import ILSShared

/// A transcript file, read as it grows. Its rows form a tree, in which abandoned branches stay.
package struct Transcript: Sendable {
    private struct Row {
        let parent: Int?
        let entry: Entry?
    }

    package let path: String
    private var rows: [Row] = []
    private var positions: [String: Int] = [:]
    private var splitter = LineSplitter(limit: Fields.lineLimit)
    private var bytesRead = 0
    private var inode: UInt64?

    package init(path: String) { self.path = path }

    /// Reads what was appended since the last call, or starts over if the file was replaced. It blocks.
    /// Returns whether anything changed.
    @discardableResult
    package mutating func refresh() throws -> Bool {
        let file = Files.info(path)
        guard file?.inode != inode || file?.size ?? 0 != bytesRead else { return false }
        if file?.inode != inode || file?.size ?? 0 < bytesRead { self = Transcript(path: path) }
        inode = file?.inode
        if file != nil { try Files.read(path, from: bytesRead) { append($0) } }
        return true
    }

    package mutating func append(_ bytes: [UInt8]) {
        bytesRead += bytes.count
        for line in splitter.split(bytes) {
            switch line {
            case .complete(let json): if let row = Fields(json: json) { add(row) }
            case .tooLong: addNoticeOfSkippedLine()
            }
        }
    }

    /// The conversation that ends at a row, or at the last one. Empty if the file has no such row.
    package func branch(upTo rowID: String? = nil) -> [Entry] {
        guard let leaf = rowID.map({ positions[$0] }) ?? rows.indices.last else { return [] }
        var included = Set(sequence(first: leaf) { rows[$0].parent })
        let replies = Set(included.compactMap { rows[$0].entry?.replyID })
        // Parallel tool calls fan out: each result hangs off its own call, beside the path.
        return rows[...leaf].enumerated().compactMap { position, row in
            guard let entry = row.entry else { return nil }
            let isSameReply = entry.replyID.map(replies.contains) == true
            let isResult = entry.hasToolResult && row.parent.map(included.contains) == true
            if isSameReply || isResult { included.insert(position) }
            return included.contains(position) ? entry : nil
        }
    }

    private mutating func add(_ row: Fields) {
        guard let uuid = row.string("uuid"), positions[uuid] == nil, !row.flag("isSidechain") else { return }
        // After compaction the model's chain starts anew, but a reader's goes on.
        let parentID = row.string("parentUuid") ?? row.string("logicalParentUuid")
        // A parent lost to damage must not cut off everything before it.
        let parent = parentID.flatMap { positions[$0] ?? rows.indices.last }
        positions[uuid] = rows.count
        rows.append(Row(parent: parent, entry: Entry(row)))
    }

    private mutating func addNoticeOfSkippedLine() {
        let date = rows.last { $0.entry != nil }?.entry?.createdAt ?? Date()
        let notice = Entry(skippedLine: "skipped-\(rows.count)", at: date)
        rows.append(Row(parent: rows.indices.last, entry: notice))
    }
}

/// The messages on one path through a transcript. Its rows form a tree, in which abandoned branches stay.
package struct Branch: Sendable {
    /// Where a message is. Its rows are those from `first` to `last` that share the first one's group.
    package struct Slot: Equatable, Sendable {
        /// Of the message's id.
        package let key: RowKey
        /// Whether the user or the model wrote it.
        package let isSpoken: Bool
        package let isPrompt: Bool
        package fileprivate(set) var blockCount: Int32
        let first: Int32
        fileprivate(set) var last: Int32
    }

    /// Which rows are the conversation.
    package enum Thread: Equatable, Sendable {
        case main
        /// A subagent's own file.
        case subagent
        /// A subagent inside its session's file, by the position of its first row.
        case inline(root: Int)
    }

    package private(set) var slots: [Slot] = []
    /// For each row, whether it is on the branch.
    private(set) var includes: [Bool]

    /// The conversation that ends at a row, or at the last one. Empty if there is no such row.
    package init(of rows: [OutlineRow], thread: Thread = .main, upTo lastRow: RowKey? = nil) {
        includes = [Bool](repeating: false, count: rows.count)
        let tree = RowTree(rows, thread: thread)
        guard let leaf = lastRow.map({ tree.positions[$0].map(Int.init) }) ?? tree.lastShownRow else { return }
        for position in sequence(first: leaf, next: tree.parent) { includes[position] = true }
        collectMessages(in: rows, upTo: leaf, along: tree)
    }

    /// Includes the rows that hang off the path, such as parallel tool results, and joins the rows of each reply into
    /// one message.
    private mutating func collectMessages(in rows: [OutlineRow], upTo leaf: Int, along tree: RowTree) {
        var reply: (group: RowKey, slot: Int)?
        for position in 0...leaf where tree.isMember(position) {
            let row = rows[position]
            // Parallel tool calls fan out: each result hangs off its own call, beside the path.
            let followsParent = row.traits.contains(.toolResult) || row.blockCount == 0
            let isBeside = followsParent && tree.parent(of: position).map { includes[$0] } == true
            guard includes[position] || isBeside || row.group == reply?.group else { continue }
            includes[position] = true
            guard row.blockCount > 0 else { continue }
            if let reply, row.group == reply.group {
                slots[reply.slot].blockCount += Int32(row.blockCount)
                slots[reply.slot].last = Int32(position)
            } else {
                if row.traits.contains(.prompt) { reply = nil }
                if row.traits.contains(.reply) { reply = (row.group, slots.count) }
                add(row, at: Int32(position))
            }
        }
    }

    private mutating func add(_ row: OutlineRow, at position: Int32) {
        slots.append(
            Slot(
                key: row.traits.contains(.reply) ? row.key : row.group,
                isSpoken: !row.traits.isDisjoint(with: [.reply, .prompt]),
                isPrompt: row.traits.contains(.prompt), blockCount: Int32(row.blockCount), first: position,
                last: position))
    }
}

/// Each row's parent, by position.
private struct RowTree {
    private(set) var positions: [RowKey: Int32] = [:]
    private(set) var lastShownRow: Int?
    private var lastRow: Int?
    private var parents: [Int32]

    private static let (root, outside): (Int32, Int32) = (-1, -2)

    init(_ rows: [OutlineRow], thread: Branch.Thread) {
        parents = [Int32](repeating: Self.outside, count: rows.count)
        positions.reserveCapacity(rows.count)
        for (position, row) in rows.enumerated() where belongs(row, at: position, to: thread) {
            let previous = Int32(lastRow ?? -1)
            let followsPrevious = lastRow.map { rows[$0].key } == row.parent
            // A parent lost to damage must not cut off everything before it.
            let parent =
                row.parent == .none ? Self.root : followsPrevious ? previous : positions[row.parent] ?? previous
            if let first = positions.updateValue(Int32(position), forKey: row.key) {
                // Some versions write rows again when they resume.
                positions[row.key] = first
                continue
            }
            (parents[position], lastRow) = (parent, position)
            if row.blockCount > 0 { lastShownRow = position }
        }
    }

    func isMember(_ position: Int) -> Bool { parents[position] != Self.outside }

    func parent(of position: Int) -> Int? { parents[position] < 0 ? nil : Int(parents[position]) }

    private func belongs(_ row: OutlineRow, at position: Int, to thread: Branch.Thread) -> Bool {
        switch thread {
        case .main: !row.traits.contains(.sidechain)
        case .subagent: true
        case .inline(let root): position == root || (row.traits.contains(.sidechain) && positions[row.parent] != nil)
        }
    }
}

extension Branch {
    /// The file offsets of the messages that were abandoned by going back to an earlier one.
    package func abandonedOffsets(in rows: [OutlineRow]) -> [Int] {
        rows.indices.filter { !includes[$0] && rows[$0].blockCount > 0 }.map { rows[$0].offset }
    }
}

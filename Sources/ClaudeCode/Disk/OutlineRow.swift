import ILSShared

/// The data needed to find a transcript's current branch and to page through it, without any of its text. The index
/// stores these as raw memory, so a change here needs a new index format.
package struct OutlineRow: Equatable, Sendable, BitwiseCopyable {
    struct Traits: OptionSet, BitwiseCopyable {
        let rawValue: UInt16

        static let prompt = Self(rawValue: 1)
        /// One block of a reply, which may have more rows.
        static let reply = Self(rawValue: 2)
        static let toolResult = Self(rawValue: 4)
        /// The row belongs to a subagent. Before version 2, such rows were in the session's own file.
        static let sidechain = Self(rawValue: 8)
        static let callsAgent = Self(rawValue: 16)
        static let tooLong = Self(rawValue: 32)
        static let compaction = Self(rawValue: 64)
    }

    let offset: Int
    let key: RowKey
    let parent: RowKey
    /// Shared by the rows of one reply. For other rows, the key of the message's id.
    let group: RowKey
    let length: UInt32
    /// Zero for a row that is not shown.
    let blockCount: UInt16
    private(set) var traits: Traits = []

    var place: Range<Int> { offset..<offset + Int(length) }

    /// Nil for a record that is not part of the tree.
    init?(_ row: Fields, entry: Entry?, at place: Range<Int>) {
        guard let uuid = entry?.rowID ?? row.string("uuid") else { return nil }
        offset = place.lowerBound
        length = UInt32(place.count)
        key = RowKey(uuid)
        // Compaction starts a new parent chain for the model, but the displayed conversation continues.
        let parentID = row.string("parentUuid") ?? row.string("logicalParentUuid")
        let isRoot =
            row.has("parentUuid") && row.string("subtype") != "compact_boundary" && !row.flag("isCompactSummary")
        // Such rows are written late with an old parent, and must not be mistaken for a new branch from that parent.
        let isLateNote =
            entry == nil && !row.flag("isSidechain") && ["progress", "system"].contains(row.string("type"))
        // A row whose parent is its own key follows the row before it.
        parent = isLateNote ? key : parentID.map { RowKey($0) } ?? (isRoot ? .none : key)
        group = entry.map { RowKey($0.replyID ?? $0.id) } ?? key
        blockCount = UInt16(clamping: entry?.blocks.count ?? 0)
        if row.flag("isSidechain") { traits.insert(.sidechain) }
        guard let entry else { return }
        if entry.kind == .compaction { traits.insert(.compaction) }
        if entry.replyID != nil { traits.insert(.reply) }
        if entry.role == .user { traits.insert(entry.isPrompt ? .prompt : .toolResult) }
        for case .toolUse(let use) in entry.blocks where use.startsSubagent { traits.insert(.callsAgent) }
    }

    init(tooLongAt offset: Int) {
        key = RowKey(Self.idOfSkippedLine(at: offset))
        self.offset = offset
        parent = key
        group = key
        length = 0
        blockCount = 1
        traits = .tooLong
    }

    static func idOfSkippedLine(at offset: Int) -> String { "skipped-\(offset)" }
}

extension [OutlineRow] {
    package var packed: [UInt8] { withUnsafeBytes { [UInt8]($0) } }

    package init(packed bytes: [UInt8]) {
        let size = MemoryLayout<OutlineRow>.stride
        self = bytes.withUnsafeBytes { raw in
            (0..<bytes.count / size).map { raw.loadUnaligned(fromByteOffset: $0 * size, as: OutlineRow.self) }
        }
    }
}

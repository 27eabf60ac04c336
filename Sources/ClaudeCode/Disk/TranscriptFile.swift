import HostSystem

/// Splits a transcript into records, a chunk at a time, so its size does not matter. Every member blocks the calling
/// thread.
struct TranscriptFile {
    /// `fields` is nil for a line that is too long to read.
    typealias Visitor = (_ place: Range<Int>, _ fields: Fields?) -> Void

    private static let pieceSize = 256 << 10
    /// If damaged data takes more parse attempts than this to get past, the rest of its line is skipped.
    private static let tryLimit = 200

    private let file: OpenFile

    init(_ path: String) throws { file = try OpenFile(path) }

    var info: Files.Info { file.info }
    /// An offset far enough back to include the latest step. It may lie inside a record, which reading then skips.
    var startOfTail: Int { max(0, info.size - (2 << 20)) }

    /// Whether the file is unchanged or only appended to since `mark`. Otherwise it must be read again from its start.
    func continues(_ mark: ReadMark) throws -> Bool {
        guard mark.inode == Int(truncatingIfNeeded: info.inode), mark.size <= info.size else { return false }
        return try mark.size == info.size
            ? mark.modified == info.modified : mark.fingerprint == fingerprint(upTo: mark.offset)
    }

    func record(at place: Range<Int>) throws -> Fields? {
        Fields(json: try file.bytes(at: place.lowerBound, count: place.count))
    }

    /// Reads on from an offset to the end of the file, or until a little past `budget` bytes.
    func read(from start: Int, budget: Int = .max, visit: Visitor) throws -> ReadMark {
        var (offset, isAtEnd) = (start, false)
        while !isAtEnd, offset - start < budget {
            (offset, isAtEnd) = try readPiece(at: offset, size: min(budget, Self.pieceSize), visit: visit)
        }
        var mark = ReadMark()
        mark.offset = offset
        mark.size = isAtEnd ? info.size : offset
        mark.fingerprint = try fingerprint(upTo: offset)
        mark.inode = Int(truncatingIfNeeded: info.inode)
        mark.modified = info.modified
        return mark
    }

    private func readPiece(at offset: Int, size: Int, visit: Visitor) throws -> (next: Int, isAtEnd: Bool) {
        var bytes = try file.bytes(at: offset, count: size)
        if bytes.count == size, bytes.position(of: [0x0A]) == nil {
            let end = try endOfLine(after: offset + size)
            guard (end ?? info.size) - offset <= Fields.lineLimit else {
                if let end { visit(offset..<end, nil) }
                return (end ?? offset, end ?? info.size == info.size)
            }
            bytes = try file.bytes(at: offset, count: (end ?? info.size) - offset)
        }
        var start = 0
        while let end = bytes.position(of: [0x0A], from: start) {
            _ = readLine(bytes, in: start..<end, at: offset, isWhole: true, visit: visit)
            start = end + 1
        }
        guard offset + bytes.count >= info.size || start == 0 else { return (offset + start, false) }
        return (offset + readLine(bytes, in: start..<bytes.count, at: offset, isWhole: false, visit: visit), true)
    }

    /// The offset after the next line break, if there is one.
    private func endOfLine(after start: Int) throws -> Int? {
        for offset in stride(from: start, to: info.size, by: Self.pieceSize) {
            if let end = try file.bytes(at: offset, count: Self.pieceSize).position(of: [0x0A]) {
                return offset + end + 1
            }
        }
        return nil
    }

    /// A crash can leave NULs or half a record in front of a whole one. Returns where the last record ended.
    private func readLine(_ bytes: [UInt8], in line: Range<Int>, at offset: Int, isWhole: Bool, visit: Visitor) -> Int {
        var (position, failures) = (line.lowerBound, 0)
        while failures < Self.tryLimit, let start = bytes[position..<line.upperBound].firstIndex(of: UInt8(ascii: "{"))
        {
            guard let fields = Fields(bytes, in: start..<line.upperBound) else {
                // The rest of it may yet be written.
                guard isWhole else { break }
                if bytes[start..<line.upperBound].starts(with: #"{""#.utf8) { failures += 1 }
                position = start + 1
                continue
            }
            position = fields.range.upperBound
            // A complete object inside a truncated record is only a nested value, not a record.
            let isRecord = failures == 0 || fields.has("parentUuid") || fields.has("sessionId")
            if isRecord { visit(offset + start..<offset + position, fields) }
        }
        return position
    }

    private func fingerprint(upTo offset: Int) throws -> Int {
        let count = min(offset, 512)
        return RowKey(try file.bytes(at: 0, count: count) + file.bytes(at: offset - count, count: count)).value
    }
}

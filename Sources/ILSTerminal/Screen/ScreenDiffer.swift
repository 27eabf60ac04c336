import ILSShared

/// Remembers what one viewer has been sent, so that it gets only the rows that change.
struct ScreenDiffer {
    private struct SentRow {
        let bytes: [UInt8]
        let before: RowReader
        let after: RowReader
        let row: RowReader.Row
    }

    private var rows: [SentRow] = []
    private var outline: TerminalScreen?

    /// Nil if nothing has changed.
    mutating func event(for capture: Capture) -> TerminalEvent? {
        var (reader, current, changed) = (capture.reader, [SentRow](), [Int]())
        for (index, bytes) in capture.rows.enumerated() {
            let old = rows.indices.contains(index) ? rows[index] : nil
            if let old, old.bytes == bytes, old.before == reader {
                current.append(old)
                reader = old.after
                continue
            }
            let before = reader
            let row = reader.read(bytes)
            current.append(SentRow(bytes: bytes, before: before, after: reader, row: row))
            if row != old?.row { changed.append(index) }
        }
        defer { (rows, outline) = (current, capture.outline) }
        guard !changed.isEmpty || outline != capture.outline else { return nil }
        var event = TerminalEvent(.screen)
        event.screen = capture.screen(with: changed.map { current[$0].row })
        event.changed = changed
        return event
    }
}

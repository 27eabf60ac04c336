import HostSystem

extension Transcript {
    /// The last row in which a person or the model said something.
    package var lastWord: RowKey? { rows.last { !$0.traits.isDisjoint(with: [.prompt, .reply]) }?.key }

    /// The CLI looks for a row only on the newest branch, and since the last compaction.
    package func canResume(at rowID: String) -> Bool {
        guard let position = position(of: rowID) else { return false }
        return Branch(of: rows).includes[position] && !rows[position...].contains { $0.traits.contains(.compaction) }
    }

    /// Writes the file as it stood when a row was its last, from which the CLI can fork at that row.
    /// Blocks the calling thread.
    package func copy(upTo rowID: String, to target: String) throws {
        // With the line break that ends the row.
        try Files.copy(first: position(of: rowID).map { rows[$0].place.upperBound + 1 } ?? 0, of: path, to: target)
    }

    private func position(of rowID: String) -> Int? {
        let key = RowKey(rowID)
        return rows.firstIndex { $0.key == key }
    }
}

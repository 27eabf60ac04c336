import ILSShared

extension ConfigChange {
    /// Empty for an entry from a list.
    public var lines: [DiffLine] {
        let kinds: [Unicode.Scalar?: DiffLine.Kind] = ["@": .heading, "+": .added, "-": .removed]
        return (diff ?? "").unicodeScalars.split(separator: "\n").enumerated().map { index, line in
            DiffLine(id: index, kind: kinds[line.first] ?? .unchanged, text: String(line.dropFirst()))
        }
    }
}

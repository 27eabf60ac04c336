import ILSShared

/// One line of a change's diff.
public struct ChangeLine: Hashable, Identifiable, Sendable {
    public enum Kind: String, Sendable { case heading, added, removed, unchanged }

    public let id: Int
    public let kind: Kind
    public let text: String

    /// So that colour is not the only difference.
    public var sign: String { kind == .added ? "+" : kind == .removed ? "−" : "" }
}

extension ConfigChange {
    /// Empty for an entry from a list.
    public var lines: [ChangeLine] {
        let kinds: [Unicode.Scalar?: ChangeLine.Kind] = ["@": .heading, "+": .added, "-": .removed]
        return (diff ?? "").unicodeScalars.split(separator: "\n").enumerated().map { index, line in
            ChangeLine(id: index, kind: kinds[line.first] ?? .unchanged, text: String(line.dropFirst()))
        }
    }
}

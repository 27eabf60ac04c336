import Foundation
import ILSShared

/// Facts in the rows of skills, plugins and marketplaces. Each is nil where there is nothing to say.
extension Wording {
    static func stars(_ count: Int?) -> String? { count.map { "★ \($0)" } }

    static func updated(_ date: Date?) -> String? { date.map { "updated \(age(of: $0))" } }

    /// A number gets a `v`, and a commit's hash does not.
    static func version(_ text: String?) -> String? { text.map { $0.wholeMatch(of: /\d+\..*/) == nil ? $0 : "v\($0)" } }
}

extension ConfigChange {
    public var rowDetail: String { Wording.facts(Wording.age(of: createdAt), undoneAt.map { _ in "undone" }) }

    /// Empty for an entry from a list.
    public var lines: [DiffLine] { Self.lines(of: diff) }
    /// The later edits that an undo would overwrite, as a diff. Empty if there are none.
    public var overwrittenLines: [DiffLine] { Self.lines(of: overwrites) }
    public var hasMaskedSecrets: Bool { [diff, overwrites].contains { $0?.contains("***") == true } }

    private static func lines(of diff: String?) -> [DiffLine] {
        let kinds: [Unicode.Scalar?: DiffLine.Kind] = ["@": .heading, "+": .added, "-": .removed]
        return (diff ?? "").unicodeScalars.split(separator: "\n").enumerated().map { index, line in
            DiffLine(id: index, kind: kinds[line.first] ?? .unchanged, text: String(line.dropFirst()))
        }
    }
}

extension SetupJob {
    package var progressText: String { "\(title): \(step.lowercased())…" }
}

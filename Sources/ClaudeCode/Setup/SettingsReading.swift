import ILSShared

/// How Claude Code interprets one settings file.
package struct SettingsReading: Sendable {
    /// A mistake for which it ignores the whole file.
    package struct Error: Sendable, CustomStringConvertible {
        /// Keys and positions, with dots between them. Empty for the file as a whole.
        let path: String
        let message: String

        package var description: String {
            (path.isEmpty ? "" : "\(path): ") + message + (message.hasSuffix(".") ? "" : ".")
        }
    }

    /// The file without what it drops. Nil if it takes nothing from the file.
    package let accepted: JSONValue?
    package let errors: [Error]

    package static let ofEmptyFile = SettingsReading(accepted: [:], errors: [])

    /// The errors, or else what is dropped, at their places in `shown`. That is the same JSON with some texts masked.
    package func problems(in document: JSONDocument, placedIn shown: JSONDocument) -> [TextProblem] {
        let node = { (steps: [String]) in
            steps.reduce(shown.root) { node, step in
                node[step] ?? Int(step).flatMap { node.elements.dropFirst(max(0, $0)).first } ?? node
            }
        }
        guard errors.isEmpty else {
            return errors.prefix(50).map {
                shown.problem(
                    "\($0) Claude Code would ignore the whole file.",
                    at: node($0.path.split(separator: ".").map(String.init)))
            }
        }
        return dropped(from: document.root).prefix(50).map { part in
            let name = part.path.joined(separator: ".")
            let subject = part.isElement ? "this entry of \(name)" : name
            return shown.problem(
                "Claude Code ignores \(subject). Check its spelling and its form.", at: node(part.steps))
        }
    }

    /// A part of a file that Claude Code drops.
    package struct DroppedPart: Sendable {
        /// The keys that lead to it. For an element of a list, those of the list.
        package var path: [String] = []
        package var node: JSONNode
        package var isElement = false
        /// The keys and the positions in lists.
        fileprivate var steps: [String] = []
    }

    /// Finds the dropped parts by comparing with `accepted`, because the CLI reports only the mistakes that invalidate
    /// the whole file.
    package func dropped(from root: JSONNode) -> [DroppedPart] {
        Self.dropped(from: DroppedPart(node: root), kept: accepted ?? [:])
    }

    private static func dropped(from whole: DroppedPart, kept: JSONValue) -> [DroppedPart] {
        if let members = kept.object {
            return whole.node.members.flatMap { member in
                let part = DroppedPart(path: whole.path + [member.key], node: member, steps: whole.steps + [member.key])
                // The CLI omits an object if all its members were dropped. Report those members, not the object.
                let kept = members[member.key] ?? (member.kind == .object ? [:] : nil)
                return kept.map { dropped(from: part, kept: $0) } ?? [part]
            }
        }
        guard var remaining = kept.array?[...] else { return [] }
        let keptAll = remaining.count >= whole.node.elements.count
        return whole.node.elements.enumerated().flatMap { position, element in
            let part = DroppedPart(
                path: whole.path, node: element, isElement: true, steps: whole.steps + ["\(position)"])
            guard let next = remaining.first, keptAll || isPart(next, of: element) else { return [part] }
            remaining.removeFirst()
            return dropped(from: part, kept: next)
        }
    }

    private static func isPart(_ kept: JSONValue, of node: JSONNode) -> Bool {
        switch kept {
        case .object(let members):
            node.kind == .object && members.allSatisfy { key, value in node[key].map { isPart(value, of: $0) } == true }
        case .array(let elements):
            node.kind == .array && elements.allSatisfy { element in node.elements.contains { isPart(element, of: $0) } }
        default:
            kept == node.value
        }
    }
}

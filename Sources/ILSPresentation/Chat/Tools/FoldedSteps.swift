/// A run of routine tool calls that went well, shown as one line.
public struct FoldedSteps: Equatable, Sendable {
    /// Such as "3 reads, 2 searches".
    public let summary: String
    public let rows: [TimelineRow]

    private static let least = 3
    private static let kinds: [(tools: Set<String>, one: String, several: String)] = [
        (["Read", "WebFetch"], "read", "reads"),
        (["Grep", "Glob", "LS", "ToolSearch", "WebSearch"], "search", "searches"),
        (["Bash"], "command", "commands"),
    ]

    /// Edits, failures, and all that still runs keep their own rows. Thinking between two calls is folded with them.
    static func fold(_ rows: [TimelineRow]) -> [TimelineRow] {
        var (folded, rest) = ([TimelineRow](), rows[...])
        while let first = rest.first {
            let reach = rest.prefix { $0.routineTool != nil || $0.isThinking }
            let run = reach[..<(reach.lastIndex { $0.routineTool != nil }.map { $0 + 1 } ?? reach.startIndex)]
            let tools = run.compactMap(\.routineTool)
            guard tools.count >= least else {
                folded += rest.prefix(max(1, reach.count))
                rest = rest.dropFirst(max(1, reach.count))
                continue
            }
            let counts = kinds.map { kind in (kind, tools.count(where: kind.tools.contains)) }.filter { $0.1 > 0 }
            let summary = counts.map { "\($1) \($1 == 1 ? $0.one : $0.several)" }.joined(separator: ", ")
            folded.append(
                TimelineRow(id: "steps.\(first.id)", content: .steps(FoldedSteps(summary: summary, rows: Array(run)))))
            rest = rest.dropFirst(run.count)
        }
        return folded
    }

    fileprivate static func isRoutine(_ call: ToolCall) -> Bool {
        call.progress == .done && call.task == nil && kinds.contains { $0.tools.contains(call.name) }
    }
}

extension TimelineRow {
    fileprivate var routineTool: String? {
        if case .tool(let call) = content, FoldedSteps.isRoutine(call) { call.name } else { nil }
    }

    fileprivate var isThinking: Bool { if case .thinking = content { true } else { false } }
}

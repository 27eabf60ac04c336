import Foundation
import ILSShared

/// A tool call as a card: one line when folded, its input and output when open.
public struct ToolCall: Equatable, Sendable {
    public enum Progress: String, Sendable {
        case running = "Running"
        case waiting = "Waiting"
        case done = "Done"
        case failed = "Failed"
        case denied = "Denied"
        case stopped = "Stopped"
        case inBackground = "In background"
        /// It ran in the background of another process, which is all that is known.
        case ended = "Ended"
        /// The turn ended before the call had a result.
        case unfinished = "No result"

        public var tone: Tone { self == .done ? .active : self == .failed ? .error : .neutral }
    }

    /// The tool's output. Only its first lines show until the user expands it.
    public struct Output: Equatable, Sendable {
        public let label: String
        public let start: [OutputRun]
        /// All that was loaded, if that is more than `start`.
        public let whole: [OutputRun]?
        public let moreLabel: String

        private static let limits = (lines: 5, bytes: 600)

        init(_ printed: String, label: String) {
            var drawn = TaskOutput()
            drawn.text = printed
            if printed.utf8.contains(where: { $0 == 0x1B || $0 == 0x0D }) { drawn = TaskOutput(drawing: printed.utf8) }
            let lines = Wording.lines(of: drawn.text)
            let first = lines.prefix(Self.limits.lines).joined(separator: "\n")
            let isCut = first.unicodeScalars.count > Self.limits.bytes
            self.label = label
            whole = isCut || lines.count > Self.limits.lines ? drawn.runs : nil
            drawn.text = isCut ? String(first.unicodeScalars.prefix(Self.limits.bytes)) + "…" : first
            start = drawn.runs
            moreLabel =
                isCut ? "Show more" : "Show \(Wording.count(max(0, lines.count - Self.limits.lines), "more line"))"
        }
    }

    public let name: String
    /// What it works on: the command, the file, the pattern.
    public let subject: String
    public internal(set) var progress: Progress
    /// A short summary of the result, such as "42 lines", "+3 −1" or "Exit 1".
    public internal(set) var status: String
    /// The input fields that `diff` does not show.
    public let details: [ToolField]
    public let diff: [DiffLine]
    public let output: Output?
    /// Where to fetch the output, if only its start was loaded.
    public let wholeOutput: BlockAddress?
    /// If the call started a subagent, the id with which to request its messages.
    public let subagent: String?
    /// The task that it became, if it ran in the background or for long.
    public private(set) var task: SessionTask?
    /// Whether the user typed it, who then wants to see its output without a tap.
    public private(set) var isUsers = false

    private static let limits = (bytes: 20_000, diffLines: 400)

    init(
        _ use: ToolUse, result placed: (block: ToolResult, address: BlockAddress)?, progress: Progress,
        in folder: String
    ) {
        let (input, result) = (ToolInput(of: use.name, use.input, in: folder), placed?.block)
        let headline =
            use.input["questions"]?.array?.first?["question"]?.string
            ?? use.input["plan"]?.string.flatMap(SessionTitle.from)
        name = Self.displayName(of: use.name)
        subject = Wording.oneLine(headline ?? input.fields.first(where: \.isText)?.value ?? "", limit: 120)
        self.progress = result.map(Self.progress) ?? progress
        status =
            result.flatMap { Self.outcome(of: use.name, $0, diff: use.isTruncated == true ? [] : input.diff) }
            ?? self.progress.rawValue
        details = input.fields.map { $0.cut(to: Self.limits.bytes) }
        diff = Self.shortened(input.diff, isCut: use.isTruncated == true)
        // These results only tell the model what the card already shows.
        let saysNothing =
            [.stopped, .inBackground].contains(result?.outcome) || (self.progress == .done && !diff.isEmpty)
        let label = self.progress == .denied ? "Reason" : self.progress == .failed ? "Error" : "Output"
        output = result.flatMap { saysNothing || $0.content.isEmpty ? nil : Output($0.content, label: label) }
        wholeOutput = result?.isTruncated == true ? placed?.address : nil
        subagent = use.startsSubagent && result?.outcome != .denied ? use.id : nil
    }

    init(_ record: ShellRecord, task: SessionTask?) {
        (name, subject, isUsers) = ("!", Wording.oneLine(record.command, limit: 120), true)
        progress = record.exitCode.map { $0 == 0 ? .done : .failed } ?? .stopped
        status = progress == .failed ? "Exit \(record.exitCode ?? 0)" : progress.rawValue
        details =
            subject == record.command ? [] : ToolInput(of: "Bash", ["command": .string(record.command)], in: "").fields
        (diff, wholeOutput, subagent) = ([], nil, nil)
        output = record.output.isEmpty ? nil : Output(record.output, label: "Output")
        if let task { follow(task) }
    }

    /// A call that went to the background has its task's state, since its own result came at once.
    mutating func follow(_ task: SessionTask) {
        self.task = task
        guard progress == .inBackground || (task.kind == .shell && task.isRunning) else { return }
        let endings: [SessionTask.Status: Progress] = [.completed: .done, .failed: .failed]
        let going: Progress = task.kind == .shell ? .running : .inBackground
        (progress, status) = (task.isRunning ? going : endings[task.status] ?? .stopped, task.badge.label)
    }

    private static func outcome(of tool: String, _ result: ToolResult, diff: [DiffLine]) -> String? {
        guard result.outcome == nil else { return nil }
        if result.isError { return result.content.prefix(20).prefixMatch(of: /Exit code (\d+)/).map { "Exit \($0.1)" } }
        if !diff.isEmpty { return diff.summary }
        guard result.isTruncated != true, ["Read", "Grep", "Glob"].contains(tool) else { return nil }
        let lines = Wording.lines(of: result.content)
        if tool == "Read" {
            // The tool numbers its lines, including an empty one after the last line break.
            let numbered = lines.filter { $0.drop { $0 == " " }.first?.isNumber == true }
            let count = numbered.count - (numbered.last?.hasSuffix("\t") == true ? 1 : 0)
            return count > 0 ? Wording.count(count, "line") : nil
        }
        if result.content.hasPrefix("No files found") || result.content.hasPrefix("No matches found") {
            return "No match"
        }
        if let found = lines.first?.prefixMatch(of: /Found (\d+ files?)/) { return String(found.1) }
        return Wording.count(lines.count, tool == "Glob" ? "file" : "line")
    }

    private static func shortened(_ diff: [DiffLine], isCut: Bool) -> [DiffLine] {
        var shown = diff.prefix(limits.diffLines).map {
            DiffLine(id: $0.id, kind: $0.kind, text: Wording.cut($0.text, to: 2000))
        }
        if diff.count > shown.count || (isCut && !diff.isEmpty) {
            shown.add(.heading, isCut ? "The rest is not shown" : Wording.count(diff.count - shown.count, "more line"))
        }
        return shown
    }

    private static func progress(after result: ToolResult) -> Progress {
        switch result.outcome {
        case .denied: .denied
        case .stopped: .stopped
        case .inBackground: .inBackground
        default: result.isError ? .failed : .done
        }
    }

    /// `mcp__github__create_issue` reads as `github: create_issue`.
    static func displayName(of tool: String) -> String {
        guard tool.hasPrefix("mcp__") else {
            return ["AskUserQuestion": "Question", "ExitPlanMode": "Plan"][tool] ?? tool
        }
        return tool.dropFirst(5).split(separator: "__", maxSplits: 1).joined(separator: ": ")
    }
}

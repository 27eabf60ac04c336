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
        /// Its turn ended without a result.
        case unfinished = "No result"

        public var tone: Tone { self == .done ? .active : self == .failed ? .error : .neutral }
    }

    public let name: String
    /// What it works on: the command, the file, the pattern.
    public let subject: String
    /// The input, then the output.
    public let details: [ToolField]
    public let progress: Progress
    /// Where to fetch the output, if `details` has only its start.
    public let wholeOutput: BlockAddress?
    /// If the call started a subagent, the value by which to ask for its messages.
    public let subagent: String?

    private static let outputLimit = 20_000

    init(
        _ use: ToolUse, result placed: (block: ToolResult, address: BlockAddress)?, progress: Progress,
        in folder: String
    ) {
        let result = placed?.block
        wholeOutput = result?.isTruncated == true ? placed?.address : nil
        subagent = use.startsSubagent && result?.outcome != .denied ? use.id : nil
        name = Self.displayName(of: use.name)
        let fields = ToolField.list(of: use.input, in: folder)
        let question = use.input["questions"]?.array?.first?["question"]?.string
        subject = Wording.oneLine(question ?? fields.first(where: \.isText)?.value ?? "", limit: 120)
        // These two results are instructions for the model.
        let text = [.stopped, .inBackground].contains(result?.outcome) ? "" : result?.content ?? ""
        let output =
            text.isEmpty ? [] : [ToolField(label: result?.outcome == .denied ? "Reason" : "Output", value: text)]
        details = (fields + output).map { $0.cut(to: Self.outputLimit) }
        self.progress = result.map(Self.progress) ?? progress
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

/// One member of a tool's input.
public struct ToolField: Equatable, Sendable {
    public let label: String
    public let value: String
    /// False if `value` is JSON made from a number, a list or the like.
    var isText = true

    /// The members that say most about a call, in the order in which they are shown. Others follow by name.
    private static let leading = [
        "command", "file_path", "notebook_path", "pattern", "url", "query", "skill", "description", "path",
        "old_string", "new_string", "content",
    ]
    private static let labels = ["file_path": "File", "old_string": "Replace", "new_string": "With", "url": "URL"]

    static func list(of input: JSONValue, in folder: String?) -> [ToolField] {
        let rank = { (key: String) in leading.firstIndex(of: key) ?? leading.count }
        let members = (input.object ?? [:]).filter { $0.value != false }
        return members.sorted { (rank($0.key), $0.key) < (rank($1.key), $1.key) }.map { key, value in
            let text = value.string ?? json(of: value)
            let prefix = folder.flatMap { key.hasSuffix("path") && text.hasPrefix($0 + "/") ? $0 + "/" : nil }
            let words = key.replacingOccurrences(of: "_", with: " ")
            return ToolField(
                label: labels[key] ?? words.prefix(1).uppercased() + words.dropFirst(),
                value: String(text.dropFirst(prefix?.count ?? 0)), isText: value.string != nil)
        }
    }

    fileprivate func cut(to limit: Int) -> ToolField {
        ToolField(label: label, value: Wording.cut(value, to: limit), isText: isText)
    }

    private static func json(of value: JSONValue) -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        return String(decoding: (try? encoder.encode(value)) ?? Data(), as: UTF8.self)
    }
}

import Foundation
import ILSShared

/// What the user is asked to decide. Nothing is truncated, because they must see everything that they allow.
public struct ApprovalCard: Equatable, Sendable {
    public enum Subject: Equatable, Sendable {
        case fields([ToolField], diff: [DiffLine])
        case plan(markdown: String)
        case questions([Question])
        /// A page that an MCP server wants the user to visit.
        case link(URL)
    }

    public struct Question: Equatable, Sendable {
        public struct Option: Equatable, Sendable {
            public let label: String
            public let description: String?

            /// What choosing it would look like, such as a layout or some code.
            public var preview: String?
            fileprivate var name: String?
            /// The text to display. The answer itself contains `label`.
            public var title: String { Wording.revealed(name ?? label) }
        }

        public let text: String
        /// The text to display. The answer itself is keyed by `text`.
        public var title: String { Wording.revealed(name ?? text) }
        public let options: [Option]
        public let allowsSeveral: Bool
        /// The placeholder of the field for a typed answer. Nil if only the options will do.
        public var typedLabel: String? = Phrase.anotherAnswer
        public var isOptional = false
        fileprivate var name: String?
    }

    public let requestID: String
    public let revision: String?
    /// Whether the card has replaced one that showed an earlier state of the file.
    public let isRenewed: Bool
    public let title: String
    /// Who asks, why, and where a link leads.
    public private(set) var notes: [ToolField]
    public let subject: Subject
    /// What "Always allow" would allow, or nil if it is not on offer.
    public let always: String?

    /// False for a question that cannot be shown.
    public private(set) var canBeAllowed = true
    private let isPlan: Bool
    private let isServersQuestion: Bool
    private let isAboutServer: Bool

    /// Creates a card for the inbox, which lists all pending approvals.
    public init(_ permission: Permission) { self.init(permission, in: permission.projectPath ?? "") }

    init(_ permission: Permission, in folder: String) {
        let input = permission.toolInput
        requestID = permission.requestId
        revision = permission.revision
        isRenewed = permission.hasFileChanged == true
        always = permission.alwaysAllows.map { "Also allows " + Wording.revealed($0.joined(separator: "; ")) }
        notes = Self.notes(of: permission)
        isPlan = permission.toolName == "ExitPlanMode" && input["plan"]?.string != nil
        isAboutServer = permission.isAboutProjectServer
        isServersQuestion = permission.toolName == Permission.mcpQuestionTool
        let asker = permission.agent == nil ? "Claude" : "A subagent"
        if permission.toolName == "AskUserQuestion", let questions = input["questions"]?.array {
            (title, subject) = ("\(asker) has a question", .questions(questions.map(Self.question)))
        } else if isServersQuestion {
            let question = MCPQuestion(input)
            title = "The MCP server “\(Wording.revealed(Wording.oneLine(question.server, limit: 60)))” asks"
            subject =
                question.link.map(Subject.link)
                ?? .questions(question.canBeShown ? question.fields.map(Self.question) : [])
            notes = [ToolField(label: "It says", value: question.message).revealed]
            canBeAllowed = question.canBeShown
            if !canBeAllowed {
                notes.append(ToolField(label: "Not shown", value: "ILS has no form or link for this question"))
            }
        } else if isPlan {
            (title, subject) = ("\(asker) wants to carry out this plan", Self.plan(in: input))
        } else if isAboutServer {
            (title, subject) = ("This project wants to start an MCP server", Self.server(in: input, folder: folder))
        } else {
            title = "\(asker) wants to \(Self.action(of: permission))"
            subject = Self.call(of: permission, in: folder.isEmpty ? nil : folder)
        }
    }

    private static func notes(of permission: Permission) -> [ToolField] {
        let isOverwriteUnseen =
            permission.toolName == "Write" && permission.fileExists == true && permission.diff == nil
        let isEditUnmatched = permission.toolName == "Edit" && permission.fileExists != nil && permission.diff == nil
        let notes: KeyValuePairs<String, String?> = [
            "Look again": permission.hasFileChanged == true ? "The file has changed since Claude asked" : nil,
            "Not checked": isEditUnmatched ? "The old text is not in the file now, or the file cannot be read" : nil,
            "Asked by": permission.agent,
            permission.toolName == "Bash" ? "Touches" : "Real file": permission.realPath,
            "Why it asks": permission.reason,
            "Replaces": isOverwriteUnseen ? "A file that is binary, unreadable or too large to show" : nil,
            "Changes": permission.diff == "" && permission.fileExists == true ? "Nothing" : nil,
        ]
        return notes.compactMap { label, value in value.map { ToolField(label: label, value: $0).revealed } }
    }

    private static func call(of permission: Permission, in folder: String?) -> Subject {
        let shown = ToolInput(of: permission.toolName, permission.toolInput, in: folder)
        let diff = permission.diff.map { [DiffLine](patch: $0, show: Wording.revealed) } ?? shown.diff
        return .fields(shown.fields.map(\.revealed), diff: diff)
    }

    private static func server(in input: JSONValue, folder: String) -> Subject {
        var entry = input["server"]?.object ?? ["entry": input["server"] ?? .null]
        let words = ([entry["command"]].compactMap(\.self) + (entry["args"]?.array ?? [])).compactMap(\.string)
        if entry["command"]?.string != nil, words.count == 1 + (entry["args"]?.array?.count ?? 0) {
            entry["command"] = .string(
                words.map { $0.contains(where: \.isWhitespace) ? "\"\($0)\"" : $0 }.joined(separator: " "))
            entry["args"] = nil
        }
        let origin = ToolField.list(of: ["file_path": input["file"] ?? ""], in: folder.isEmpty ? nil : folder)
        let name = ToolField(label: "Name", value: input["name"]?.string ?? "")
        return .fields(([name] + ToolField.list(of: .object(entry), in: nil) + origin).map(\.revealed), diff: [])
    }

    /// A plan with parts that Markdown rendering would hide is shown as source text.
    private static func plan(in input: JSONValue) -> Subject {
        let text = Wording.revealed(input["plan"]?.string ?? "")
        let others = (input.object ?? [:]).filter { !["plan", "planFilePath"].contains($0.key) }
        guard others.isEmpty, !hasHiddenParts(text) else {
            return .fields(
                [ToolField(label: "Plan", value: text)] + ToolField.list(of: .object(others), in: nil).map(\.revealed),
                diff: [])
        }
        return .plan(markdown: text)
    }

    /// Link definitions and targets, comments, entities, words after a code fence's language, and surplus table cells.
    private static func hasHiddenParts(_ markdown: String) -> Bool {
        if ["]:", "](", "<!--"].contains(where: markdown.contains) || markdown.contains(/&#?\w{1,32};/) { return true }
        let cellCount = { (line: String) in
            line.replacing("\\|", with: "").trimmingCharacters(in: .whitespaces).trimmingPrefix("|").dropLast().count {
                $0 == "|"
            }
        }
        var columns: Int?
        for line in Wording.lines(of: markdown) {
            if let fence = line.firstRange(of: /```+|~~~+/),
                line[fence.upperBound...].wholeMatch(of: /\s*[\w+#-]{0,20}\s*/) == nil
            {
                return true
            }
            if line.allSatisfy(\.isWhitespace) { columns = nil }
            if let columns, cellCount(line) > columns { return true }
            if columns == nil, line.contains("-"), line.contains("|"), line.allSatisfy("|-:> \t".contains) {
                columns = cellCount(line)
            }
        }
        return false
    }

    /// A reminder beside the buttons, for a card so long that its title has scrolled off the screen.
    public var reminder: String? {
        let (text, first): (String, String?) =
            switch subject {
            case .fields(let fields, let diff):
                ((fields.map(\.value) + diff.map(\.text)).joined(separator: "\n"), fields.first?.value)
            case .plan(let markdown): (markdown, nil)
            case .questions, .link: ("", nil)
            }
        guard text.utf8.count > 400 || text.utf8.count(where: { $0 == 0x0A }) > 8 else { return nil }
        return title + (first.map { ": " + Wording.oneLine($0, limit: 80) } ?? "") + " (all of it is above)"
    }

    public var allowLabel: String { labels.allow }
    public var denyLabel: String { labels.deny }
    public var reasonLabel: String { labels.reason }

    /// For a plan, the permission modes in which the work can continue. The first is the default.
    public var modes: [PermissionMode] { isPlan ? [.default, .acceptEdits, .auto] : [] }

    /// False for a project's MCP server, since Claude is not told why one was rejected.
    public var takesReason: Bool { !isAboutServer && !isServersQuestion }

    private var labels: (allow: String, deny: String, reason: String) {
        if isPlan { return ("Approve", "Send back", "What should change? (to send it back)") }
        if isAboutServer { return ("Use it", "Don’t use it", "") }
        if case .link = subject { return ("Done", "Decline", "") }
        if isServersQuestion { return ("Send", "Decline", "") }
        if case .questions = subject { return ("Answer", "Skip", "Why you skip it (optional)") }
        return ("Allow", "Deny", Phrase.denyReason)
    }

    private static func action(of permission: Permission) -> String {
        switch permission.toolName {
        case "Bash": "run a command"
        case "Write": permission.fileExists == true ? "replace a file" : "write a file"
        case "Edit", "MultiEdit", "NotebookEdit": "edit a file"
        case "Read": "read a file"
        case "WebFetch": "fetch a page"
        case "WebSearch": "search the web"
        default: "use \(Wording.revealed(ToolCall.displayName(of: permission.toolName)))"
        }
    }

    private static func question(_ field: MCPQuestion.Field) -> Question {
        let options = field.choices.map { Question.Option(label: $0.value, description: nil, name: $0.title) }
        let hint = field.hint.map { ": \($0)" } ?? ""
        return Question(
            text: field.key, options: options, allowsSeveral: field.allowsSeveral,
            typedLabel: options.isEmpty ? Wording.revealed(field.title) : nil, isOptional: !field.isRequired,
            name: field.title + (field.isRequired ? "" : " (optional)") + hint)
    }

    private static func question(_ json: JSONValue) -> Question {
        let options = (json["options"]?.array ?? []).map {
            Question.Option(
                label: $0["label"]?.string ?? "", description: $0["description"]?.string.map(Wording.revealed),
                preview: $0["preview"]?.string.map(Wording.revealed))
        }
        return Question(
            text: json["question"]?.string ?? "", options: options, allowsSeveral: json["multiSelect"] == true)
    }
}

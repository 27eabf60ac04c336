import Foundation
import ILSShared

/// The fields for an MCP server, as they are typed. Lists have one item on each line, since items may hold commas.
public struct MCPForm: Equatable, Sendable {
    public static let types = [MCPTransport.stdio, .http, .sse].map { Choice(id: $0.rawValue, label: $0.label) }

    public var name = ""
    public var scope = ConfigScope.user
    public var type = MCPTransport.stdio
    public var command = ""
    public var arguments = ""
    /// Lines of `NAME=value`.
    public var variables = ""
    public var url = ""
    /// Lines of `Name: value`.
    public var headers = ""
    /// The initial definition. An unedited field keeps its value from here, even one that lines cannot express.
    private var original = MCPDefinition()
    private var hasBlanksToFill = false

    public init() {}

    public init(_ server: MCPServer) {
        self.init(
            MCPDefinition(
                name: server.name, scope: server.scope, type: server.type, command: server.command, args: server.args,
                env: server.env, url: server.url, headers: server.headers))
    }

    /// Fills the form from the registry. It is invalid until every blank and `{placeholder}` is filled in.
    public init(_ option: MCPListing.Option) {
        self.init(option.definition)
        hasBlanksToFill = true
    }

    /// From pasted JSON.
    public init(_ definition: MCPDefinition) {
        original = definition
        (name, scope, type) = (definition.name ?? "", definition.scope ?? .user, definition.type ?? .stdio)
        (command, url) = (definition.command ?? "", definition.url ?? "")
        arguments = (definition.args ?? []).joined(separator: "\n")
        variables = Self.text(of: definition.env, joinedBy: "=")
        headers = Self.text(of: definition.headers, joinedBy: ": ")
    }

    public var isRemote: Bool { type != .stdio }

    /// An existing server may keep a name that a new one could not have.
    public var nameProblem: String? {
        guard !name.trimmed.isEmpty else { return "Give the server a name." }
        return name.trimmed != original.name || hasBlanksToFill ? MCPRules.problem(inName: name.trimmed) : nil
    }

    /// The first validation error, or nil if the form can be saved.
    public func problem(projectId: String?) -> String? {
        let definition = definition(projectId: projectId)
        if let nameProblem { return nameProblem }
        if scope != .user, projectId == nil { return "Choose a project for this scope." }
        return commandProblem ?? lineProblem ?? MCPRules.problem(in: definition) ?? blankProblem(in: definition)
    }

    public func definition(projectId: String?) -> MCPDefinition {
        let untouched = MCPForm(original)
        var definition = MCPDefinition(name: name.trimmed, scope: scope, projectId: projectId, type: type)
        definition.extra = original.extra
        if isRemote {
            definition.url = url.trimmed
            definition.headers = headers == untouched.headers ? original.headers : Self.pairs(in: headers, at: ":")
        } else {
            definition.command = command.trimmed
            definition.args = arguments == untouched.arguments ? original.args : Self.lines(of: arguments)
            if let words = commandWords {
                definition.command = words[0]
                definition.args = words.dropFirst() + (definition.args ?? [])
            }
            definition.env = variables == untouched.variables ? original.env : Self.pairs(in: variables, at: "=")
        }
        return definition
    }

    /// The words of a line such as `npx -y thing`. Nil for a path, which may hold spaces, and for what needs a shell.
    private var commandWords: [String]? {
        // A masked secret that moved to the arguments would not be restored, and the mask itself would be saved.
        guard !command.contains("***") else { return nil }
        let words = command.split(whereSeparator: \.isWhitespace).map(String.init)
        let needsShell = command.contains(where: "\"'“”‘’\\|&;<>".contains)
        return words.count > 1 && !needsShell && !words[0].contains(where: "/=".contains) ? words : nil
    }

    private var commandProblem: String? {
        let words = command.split(whereSeparator: \.isWhitespace)
        guard !isRemote, command != original.command, words.count > 1, commandWords == nil else { return nil }
        let mayBeOnePath =
            words[0].contains("/") && !words.dropFirst().contains { $0.hasPrefix("-") || $0.hasPrefix("/") }
        return mayBeOnePath ? nil : "The command is only the program. Put the rest under Arguments, one on each line."
    }

    private var lineProblem: String? {
        let untouched = MCPForm(original)
        guard isRemote ? headers != untouched.headers : variables != untouched.variables else { return nil }
        let lines = Self.lines(of: isRemote ? headers : variables)
        guard lines.contains(where: { !$0.contains(isRemote ? ":" : "=") }) else { return nil }
        return isRemote ? "Write each header as `Name: value`." : "Write each variable as `NAME=value`."
    }

    private func blankProblem(in definition: MCPDefinition) -> String? {
        guard hasBlanksToFill else { return nil }
        let pairs = (definition.env ?? definition.headers ?? [:]).sorted { $0.key < $1.key }
        if let blank = pairs.first(where: \.value.isEmpty) { return "Fill in \(blank.key)." }
        let text = ((definition.args ?? []) + [definition.url ?? ""] + pairs.map(\.value)).joined(separator: " ")
        return text.firstMatch(of: /(?:^|[^$])(\{[\w-]+\})/).map { "Replace \($0.1) with its value." }
    }

    private static func lines(of text: String) -> [String] {
        text.split(whereSeparator: \.isNewline).map(\.trimmed).filter { !$0.isEmpty }
    }

    private static func pairs(in text: String, at separator: Character) -> [String: String] {
        let parts = lines(of: text).map {
            $0.split(separator: separator, maxSplits: 1, omittingEmptySubsequences: false)
        }
        return Dictionary(parts.filter { $0.count == 2 }.map { ($0[0].trimmed, $0[1].trimmed) }) { $1 }
    }

    private static func text(of pairs: [String: String]?, joinedBy separator: String) -> String {
        (pairs ?? [:]).map { $0 + separator + $1 }.sorted().joined(separator: "\n")
    }
}

extension StringProtocol {
    fileprivate var trimmed: String { trimmingCharacters(in: .whitespacesAndNewlines) }
}

import HostSystem
import ILSShared

/// The CLI's request for permission to run a tool, and the ways to answer it.
package struct ApprovalRequest: Sendable {
    package let id: String
    let toolName: String
    private let toolUseID: String?
    let input: JSONValue
    private let suggestions: [Suggestion]
    private let reason: String?
    /// The path that made the CLI ask.
    private let blockedPath: String?
    private let agent: String?

    init(id: String, request: Fields, inputKey: String = "input", agentName: String?) {
        reason =
            request.string("decision_reason") ?? Self.reason(forRuleFrom: request.string("decision_reason_rule_source"))
        blockedPath = request.string("blocked_path")
        agent = agentName ?? request.string("agent_id").map { _ in "A subagent" }
        self.id = id
        toolName = request.string("tool_name") ?? "Tool"
        toolUseID = request.string("tool_use_id")
        input = request.json(inputKey) ?? [:]
        let offered = (request.json("permission_suggestions")?.array ?? []).compactMap(Suggestion.init)
        // Someone who allows one command does not expect all file edits to be allowed with it.
        suggestions = offered.contains { !$0.rules.isEmpty } ? offered.filter { $0.json["type"] != "setMode" } : offered
    }

    /// From an `elicitation` request.
    init(id: String, question: Fields) {
        let keys = [
            "server": "mcp_server_name", "message": "message", "url": "url", "schema": "requested_schema",
            "order": "property_order",
        ]
        self.init(id: id, mcpQuestion: .object(keys.compactMapValues { question.json($0) }))
    }

    package init(id: String, mcpQuestion: JSONValue) {
        (self.id, toolName, input) = (id, Permission.mcpQuestionTool, mcpQuestion)
        (toolUseID, suggestions, reason, blockedPath, agent) = (nil, [], nil, nil, nil)
    }

    package var mcpQuestion: JSONValue? { toolName == Permission.mcpQuestionTool ? input : nil }
    private var question: MCPQuestion? { mcpQuestion.map(MCPQuestion.init) }

    /// Throws if the answer does not fit an MCP server's form.
    package func check(_ answer: PermissionAnswer) throws {
        if answer.decision != .deny { _ = try question?.content(from: answer.answers ?? [:]) }
    }

    /// The request as it is shown to the user, without the `diff`. Blocks the calling thread.
    package func permission(in sessionID: String) -> Permission {
        var permission = Permission(requestId: id, sessionId: sessionID, toolName: toolName, toolInput: input)
        permission.toolUseId = toolUseID
        permission.alwaysAllows = suggestions.isEmpty ? nil : suggestions.flatMap(\.phrases)
        permission.reason = reason
        permission.agent = agent
        let named = (input["file_path"] ?? input["notebook_path"] ?? input["path"])?.string
        let real = named.flatMap { $0.hasPrefix("/") ? Files.realPath(of: $0) : nil } ?? blockedPath
        permission.realPath = real == named ? nil : real
        return permission
    }

    /// What the tool would do to a file, if it is one that writes files. Blocks the calling thread.
    package var fileChange: FileChange? { FileChange(tool: toolName, input: input) }

    /// The permissions that an answer grants for the rest of the session and that no settings file stores.
    package func grants(from answer: PermissionAnswer) -> Grants {
        let kept = accepted(by: answer).filter { $0.json["destination"] == "session" }
        return Grants(rules: kept.flatMap(\.rules), folders: kept.flatMap(\.folders))
    }

    func response(to answer: PermissionAnswer) -> JSONValue {
        if let question {
            guard answer.decision != .deny, let content = try? question.content(from: answer.answers ?? [:]) else {
                return ["action": "decline"]
            }
            return question.link == nil ? ["action": "accept", "content": content] : ["action": "accept"]
        }
        guard answer.decision != .deny else {
            // Without a message the CLI takes the denial for a broken reply.
            let reason = answer.reason.flatMap { $0.allSatisfy(\.isWhitespace) ? nil : $0 }
            return ["behavior": "deny", "message": .string(reason ?? "The user denied this.")]
        }
        var response: [String: JSONValue] = ["behavior": "allow", "updatedInput": input]
        if let answers = answer.answers {
            let added: [String: JSONValue] = ["answers": .object(answers.mapValues(JSONValue.string))]
            response["updatedInput"] = .object((input.object ?? [:]).merging(added) { $1 })
        }
        var updates = accepted(by: answer).map(\.json)
        if let mode = answer.mode {
            updates.append(["type": "setMode", "mode": .string(mode.rawValue), "destination": "session"])
        }
        if !updates.isEmpty { response["updatedPermissions"] = .array(updates) }
        return .object(response)
    }

    /// The CLI gives no reason when an `ask` rule matches. The only such rule in its flag settings comes from
    /// `SessionLimits`.
    private static func reason(forRuleFrom source: String?) -> String? {
        guard let source else { return nil }
        return source == "flagSettings"
            ? "This session can reach ILS’s own data, so every command asks first."
            : "A permission rule says to ask."
    }

    private func accepted(by answer: PermissionAnswer) -> [Suggestion] {
        answer.decision == .allowAlways ? suggestions : []
    }
}

/// A permission change that the CLI suggests with a request. Kinds that ILS cannot describe to the user are not
/// offered.
private struct Suggestion {
    let json: JSONValue
    private(set) var rules: [String] = []
    private(set) var folders: [String] = []
    private var subjects: [String] = []

    init?(_ json: JSONValue) {
        self.json = json
        switch json["type"]?.string {
        case "addRules" where json["behavior"] == "allow":
            for rule in json["rules"]?.array ?? [] { add(rule) }
        case "addDirectories":
            folders = json["directories"]?.array?.compactMap(\.string) ?? []
            subjects = folders.map { "access to \($0)" }
        case "setMode" where json["mode"] == "acceptEdits":
            subjects = ["all file edits"]
        default: break
        }
        if subjects.isEmpty { return nil }
    }

    var phrases: [String] {
        let places: [JSONValue?: String] = [
            "localSettings": "in this folder", "projectSettings": "in this folder", "userSettings": "everywhere",
        ]
        let scope = places[json["destination"]] ?? "in this session"
        return subjects.map { "\($0) (\(scope))" }
    }

    private mutating func add(_ rule: JSONValue) {
        guard let tool = rule["toolName"]?.string else { return }
        guard let content = rule["ruleContent"]?.string else {
            rules.append(tool)
            subjects.append("every use of \(tool)")
            return
        }
        rules.append(Grants.rule(for: tool, content: content))
        subjects.append("\(tool): \(content)")
    }
}

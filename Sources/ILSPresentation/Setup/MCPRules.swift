import Foundation
import ILSShared

/// Validates an MCP server's entry. The forms and the ILS server share these rules.
package enum MCPRules {
    package static func problem(inName name: String) -> String? {
        name.wholeMatch(of: /[A-Za-z0-9_-]{1,100}/) != nil
            ? nil : "The name must be 1 to 100 letters, digits, hyphens or underscores."
    }

    package static func problem(inEntry entry: JSONNode) -> String? {
        shapeProblem(in: entry) ?? problem(in: MCPDefinition(entry: entry))
    }

    static func problem(in definition: MCPDefinition) -> String? {
        switch definition.type?.rawValue ?? "stdio" {
        case "stdio": programProblem(in: definition)
        case "http", "streamable-http", "sse", "ws": addressProblem(in: definition)
        default: "The type must be stdio, http or sse."
        }
    }

    static func shapeProblem(in entry: JSONNode) -> String? {
        guard entry.kind == .object else { return "A server must be an object, in { and }." }
        for key in ["type", "command", "url"] where entry[key].map({ $0.kind != .string }) == true {
            return "The \(key) must be text."
        }
        for (key, kind) in [("args", JSONNode.Kind.array), ("env", .object), ("headers", .object)] {
            guard let list = entry[key], list.kind != kind || list.children.contains(where: { $0.kind != .string })
            else { continue }
            return "The \(key) must be \(kind == .array ? "a list" : "an object") of texts in quotes."
        }
        return nil
    }

    private static func programProblem(in definition: MCPDefinition) -> String? {
        guard let command = definition.command, !command.allSatisfy(\.isWhitespace) else {
            return definition.url == nil ? "The command is missing." : "A server with a url needs the type http or sse."
        }
        let env = definition.env ?? [:]
        if env.keys.contains(where: { $0.isEmpty || $0.contains("=") || $0.contains(where: \.isWhitespace) }) {
            return "A name in env cannot be empty, or have a space or = in it."
        }
        let texts = [command] + (definition.args ?? []) + env.keys + env.values
        return texts.contains { $0.utf8.contains(0) } ? "The command, args and env cannot hold a NUL character." : nil
    }

    private static func addressProblem(in definition: MCPDefinition) -> String? {
        guard definition.url?.wholeMatch(of: /(?i)(?:(?:http|ws)s?:\/\/[^\s\/]|\$\{)\S*/) != nil else {
            return "The url must be an address that starts with http:// or https://."
        }
        let isBad = (definition.headers ?? [:]).contains { name, value in
            name.wholeMatch(of: /[A-Za-z0-9!#$%&'*+.^_`|~-]+/) == nil || value.contains(where: \.isNewline)
        }
        return isBad ? "Each of the headers needs a name without spaces, and a value on one line." : nil
    }
}

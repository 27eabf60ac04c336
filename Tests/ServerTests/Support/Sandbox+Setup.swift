import Foundation
import HostSystem
import ILSKit
import ILSShared
import Testing

/// What the real CLI says about the set-up.
extension Sandbox {
    static let mcpServer = "\(root)/Tools/sandbox/mcp_server.py"

    /// Runs it in the project, and returns all that it printed.
    @discardableResult
    func claude(_ arguments: String..., in folder: String? = nil) async throws -> String {
        let (output, exit) = try await command(Self.realCLI, arguments, in: folder ?? project).run(
            timeout: .seconds(30))
        return output + exit.errors
    }

    /// The first event of a chat in the project.
    func claudeInit(in folder: String? = nil) async throws -> JSONValue {
        let lines = try await claude("-p", "Hi", "--output-format=stream-json", "--verbose", in: folder).split(
            separator: "\n")
        return try #require(lines.compactMap { try? parse(String($0)) }.first { $0["subtype"] == "init" })
    }

    func loadedSkills() async throws -> [String] { try await claudeInit()["skills"]?.array?.compactMap(\.string) ?? [] }

    func loadedServers() async throws -> [String] {
        let servers = try await claudeInit()["mcp_servers"]?.array ?? []
        return servers.filter { $0["status"] != "disabled" }.compactMap { $0["name"]?.string }
    }

    /// As `name@marketplace VERSION on`.
    func loadedPlugins() async throws -> [String] {
        let plugins = try parse(await claude("plugin", "list", "--json")).array ?? []
        return plugins.map {
            "\($0["id"]?.string ?? "") \($0["version"]?.string ?? "") \($0["enabled"] == true ? "on" : "off")"
        }
        .filter { !$0.contains("@builtin") }.sorted()
    }

    /// The settings that a chat in the project would use.
    func loadedSettings() async throws -> JSONValue {
        let arguments = ["-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose"]
        let request = #"{"type":"control_request","request_id":"1","request":{"subtype":"get_settings"}}"# + "\n"
        let (output, _) = try await command(Self.realCLI, arguments, in: project)
            .run(input: Array(request.utf8), timeout: .seconds(30))
        let replies = output.split(separator: "\n").compactMap { try? parse(String($0))["response"] }
        return try #require(replies.first?["response"]?["effective"])
    }

    func projectID(isTrusted: Bool = true) async throws -> String {
        try #require(await client.createSession(path: project, trust: isTrusted).projectId)
    }

    func latestChange() async throws -> ConfigChange {
        try await client.configChange(#require(await client.configHistory().items.first).id)
    }

    func undoLatestChange() async throws { try await client.undoConfigChange(latestChange().id) }

    func json(_ name: String) throws -> JSONValue { try parse(#require(read(name))) }

    private func parse(_ text: String) throws -> JSONValue {
        try JSONDecoder().decode(JSONValue.self, from: Data(text.utf8))
    }
}

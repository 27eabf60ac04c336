import Foundation
import ILSKit
import ILSShared
import Testing

struct ProjectFolderTests {
    private let skill = "---\ndescription: Helps\n---\n"

    private func skills(in sandbox: Sandbox, project: String) async throws -> (shown: [String], loaded: [String]) {
        let shown = try await sandbox.client.skills(projectId: project).items.map(\.name)
        return (shown.sorted(), try await sandbox.loadedSkills().filter { $0.hasPrefix("own-") }.sorted())
    }

    @Test func aWorktreeSharesWhatIsPrivateToItsRepository() async throws {
        try await Sandbox.run { sandbox in
            try sandbox.write(skill, to: "main/.claude/skills/own-main/SKILL.md")
            let author = ["-c", "user.name=Dev", "-c", "user.email=dev@example.invalid"]
            for words in [
                ["init"], author + ["commit", "--allow-empty", "-m", "Start"], ["worktree", "add", "../app"],
            ] {
                let git = sandbox.command("/usr/bin/git", words, in: "\(sandbox.home)/main")
                try #require(await git.run(timeout: .seconds(20)).exit.status == 0)
            }
            let project = try await sandbox.projectID()
            var definition = MCPDefinition(name: "ours", command: "true")
            (definition.scope, definition.projectId) = (.local, project)
            try await sandbox.client.addMCPServer(definition)
            try await sandbox.claude("mcp", "add", "theirs", "--", "true")
            #expect(try await sandbox.client.mcpServers(projectId: project).items.map(\.name) == ["ours", "theirs"])
            #expect(try await sandbox.loadedServers().sorted() == ["ours", "theirs"])
            #expect(try await skills(in: sandbox, project: project) == (["own-main"], ["own-main"]))
            try await sandbox.client.createSkill(
                name: "own-tree", content: skill, scope: .project, projectId: project)
            #expect(
                try await skills(in: sandbox, project: project) == (
                    ["own-main", "own-tree"], ["own-main", "own-tree"]
                ))
        }
    }

    @Test func aHomeFolderUnderGitDoesNotTakeAProjectsLocalSettings() async throws {
        try await Sandbox.run { sandbox in
            let git = sandbox.command("/usr/bin/git", ["init"], in: sandbox.home)
            try #require(await git.run(timeout: .seconds(20)).exit.status == 0)
            try await sandbox.client.saveConfig(
                #"{"language": "fr"}"#, revision: nil, scope: .local, projectId: sandbox.projectID())
            #expect(try await sandbox.loadedSettings()["language"] == "fr")
        }
    }

    @Test func whatTheFoldersAboveBringIsListedToo() async throws {
        try await Sandbox.run { sandbox in
            let servers = #"{"mcpServers": {"far": {"command": "true"}, "near": {"command": "false"}}}"#
            try sandbox.write(servers, to: "app/.mcp.json")
            try sandbox.write(skill, to: "app/.claude/skills/own-above/SKILL.md")
            try sandbox.write(#"{"mcpServers": {"near": {"command": "true"}}}"#, to: "app/part/.mcp.json")
            let folder = "\(sandbox.project)/part"
            let project = try #require(await sandbox.client.createSession(path: folder).projectId)
            _ = try await sandbox.client.call(Routes.trustProject, id: project)
            try await sandbox.client.addMCPServer(MCPDefinition(name: "far", command: "mine"))

            let shown = try await sandbox.client.mcpServers(projectId: project).items
            #expect(shown.map { "\($0.name) \($0.command ?? "")" } == ["far mine", "near true", "far true"])
            for server in shown.dropFirst() { try await sandbox.client.approveMCPServer(server) }
            let notes = try await sandbox.client.mcpServers(projectId: project).items.map(\.note)
            #expect(notes == ["The project server of this name is used instead.", nil, nil])
            #expect(try await sandbox.client.skills(projectId: project).items.map(\.name) == ["own-above"])
            let loaded = try await sandbox.claudeInit(in: folder)
            #expect(loaded["mcp_servers"]?.array?.compactMap { $0["name"]?.string }.sorted() == ["far", "near"])
            #expect(loaded["skills"]?.array?.contains("own-above") == true)
        }
    }
}

import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import Testing

@testable import ILSShared

struct MCPTests {
    private func mock(_ name: String, in sandbox: Sandbox, scope: ConfigScope = .user, project: String? = nil)
        -> MCPDefinition
    {
        var definition = MCPDefinition(
            name: name, command: Sandbox.python, args: [Sandbox.mcpServer, "\(sandbox.home)/ran"])
        (definition.env, definition.scope, definition.projectId) = (["SECRET": "open sesame"], scope, project)
        return definition
    }

    @Test func theCLIFindsAServerInEachScopeUntilItIsDeleted() async throws {
        try await Sandbox.run { sandbox in
            let project = try await sandbox.projectID()
            for scope in ConfigScope.all {
                let server = try await sandbox.client.addMCPServer(
                    mock("tools", in: sandbox, scope: scope, project: project))
                #expect(try await sandbox.claude("mcp", "get", "tools").contains("Scope: \(scope.label) config"))
                try await sandbox.client.deleteMCPServer(server)
                #expect(try await sandbox.claude("mcp", "get", "tools").contains("No MCP server"))
            }
            try await sandbox.undoLatestChange()
            #expect(try await sandbox.claude("mcp", "get", "tools").contains("Scope: Local config"))
            let twin = mock("tools", in: sandbox, scope: .local, project: project)
            #expect(try await refusal { try await sandbox.client.addMCPServer(twin) }.code == .conflict)
            for bad in [MCPDefinition(name: "a b", command: "x"), MCPDefinition(name: "a")] {
                #expect(try await refusal { try await sandbox.client.addMCPServer(bad) }.code == .validation)
            }
        }
    }

    @Test func healthIsUnknownUntilMeasuredAndAMaskedSecretSurvivesAnEdit() async throws {
        try await Sandbox.run { sandbox in
            let client = sandbox.client
            var server = try await client.addMCPServer(mock("tools", in: sandbox))
            #expect(try await client.mcpServers().items.map(\.status) == [.unknown])
            #expect(server.env == ["SECRET": "***"] && sandbox.read("ran") == nil)
            var form = MCPForm(server)
            (form.name, form.variables) = ("renamed", form.variables + "\nMODE=fast")
            server = try await client.updateMCPServer(server, with: form.definition(projectId: nil))
            #expect(try await sandbox.latestChange().diff?.contains("sesame") == false)
            #expect(try await client.checkMCPServer(server).status == .healthy)
            #expect(sandbox.read("ran") == "open sesame")
            #expect(try await client.stats().mcpServers.healthy == 1)

            form.variables = "OTHER=***"
            let moved = try await refusal {
                try await client.updateMCPServer(server, with: form.definition(projectId: nil))
            }
            #expect(moved.code == .validation)
            server = try await client.updateMCPServer(server, with: MCPDefinition(command: "no-such-program"))
            #expect(server.status == .unknown)
            #expect(try await client.checkMCPServer(server).error?.contains("no-such-program was not found") == true)
        }
    }

    @Test func headersDoNotFollowToAnotherOriginAndABodyCanNameTheScope() async throws {
        try await Sandbox.run { sandbox in
            let (client, project) = (sandbox.client, try await sandbox.projectID())
            let remote = MCPDefinition(name: "docs", url: "http://127.0.0.1:9/a", headers: ["Authorization": "hush"])
            let server = try await client.addMCPServer(remote)
            let near = try await client.updateMCPServer(server, with: MCPDefinition(url: "http://127.0.0.1:9/b"))
            #expect(near.headers == ["Authorization": "***"])
            var far = MCPDefinition(url: "http://127.0.0.1:99/b")
            #expect(try await refusal { try await client.updateMCPServer(server, with: far) }.code == .validation)
            far.headers = [:]
            #expect(try await client.updateMCPServer(server, with: far).headers ?? [:] == [:])

            try await client.addMCPServer(mock("docs", in: sandbox, scope: .local, project: project))
            let delete = Endpoint<MCPDefinition, Deletion>("DELETE", "/mcp/:name")
            _ = try await client.call(delete, id: "docs", body: MCPDefinition(scope: .local, projectId: project))
            #expect(try await client.mcpServers(projectId: project).items.map(\.scope) == [.user])
        }
    }

    @Test func aCheckNamesTheProgramThatCannotStart() async throws {
        try await Sandbox.run { sandbox in
            try sandbox.write("Not a program.", to: "notes")
            let cases = [
                ("gone", "There is no program PATH on"), ("notes", "The program PATH cannot be started. EACCES"),
            ]
            for (name, start) in cases {
                let path = "\(sandbox.home)/\(name)"
                try await sandbox.client.addMCPServer(MCPDefinition(name: name, command: path))
                let error = try await sandbox.client.call(Routes.checkMCPServer, id: name).error ?? ""
                #expect(error.hasPrefix(start.replacing("PATH", with: path)), "\(error)")
            }
        }
    }

    @Test func anUntrustedFoldersProgramsNeverRun() async throws {
        try await Sandbox.run { sandbox in
            let (client, project) = (sandbox.client, try await sandbox.projectID(isTrusted: false))
            let theirs = try await client.addMCPServer(
                mock("theirs", in: sandbox, scope: .project, project: project))
            var own = MCPDefinition(name: "own", command: Sandbox.python, args: [Sandbox.mcpServer])
            own.projectId = project
            #expect(try await client.checkMCPServer(client.addMCPServer(own)).status == .healthy)
            #expect(try await refusal { try await client.checkMCPServer(theirs) }.code == .untrusted)
            var off = mock("off", in: sandbox)
            try await client.setMCPServer(client.addMCPServer(off), enabled: false)
            (off.name, off.args) = ("new", [Sandbox.mcpServer])
            try await client.addMCPServer(off)
            #expect(try await client.stats().mcpServers.summary == "1 healthy, 1 not checked")
            #expect(try await client.checkDueMCPServers().items.map(\.status) == [.healthy, .unknown, .healthy])
            #expect(sandbox.read("ran") == nil && theirs.note != nil)
            _ = try await client.call(Routes.trustProject, id: project)
            #expect(try await refusal { try await client.checkMCPServer(theirs) }.reason.hasSuffix("Approve it first."))
            _ = try await client.approveMCPServer(theirs)
            #expect(try await client.checkMCPServer(theirs).status == .healthy)
        }
    }

    @Test func aServerIsDisabledForOneProjectOrForAll() async throws {
        try await Sandbox.run { sandbox in
            let (client, project) = (sandbox.client, try await sandbox.projectID())
            let everywhere = try await client.addMCPServer(mock("tools", in: sandbox))
            let here = try await client.mcpServer("tools", projectId: project)
            for server in [here, everywhere] {
                try await client.setMCPServer(server, enabled: false)
                #expect(try await sandbox.loadedServers() == [])
                #expect(try await !client.mcpServer("tools", projectId: project).isEnabled)
                #expect(try await client.mcpServer("tools").disabledIn == (server == here ? [sandbox.project] : []))
                try await client.setMCPServer(server, enabled: true)
                #expect(try await sandbox.loadedServers() == ["tools"])
            }
        }
    }

    @Test func aDisabledServerStaysOffUnderANewName() async throws {
        try await Sandbox.run { sandbox in
            let client = sandbox.client
            for (name, project) in [("here", try await sandbox.projectID()), ("all", nil)] {
                let server = try await client.addMCPServer(mock(name, in: sandbox, project: project))
                try await client.setMCPServer(server, enabled: false)
                _ = try await client.call(Routes.updateMCPServer, id: name, body: MCPDefinition(name: name + "2"))
            }
            #expect(try await client.mcpServers().items.map(\.name) == ["here2", "all2"])
            #expect(try await sandbox.loadedServers() == [])
        }
    }

    @Test func anUndoTouchesOnlyItsOwnKeysOfTheStateFile() async throws {
        try await Sandbox.run { sandbox in
            let pasted = MCPPaste(#""docs": {"url": "http://127.0.0.1:9/mcp?key=hush", "oauth": {"clientId": "me"}}"#)
            let server = try await sandbox.client.addMCPServer(#require(pasted.servers.first))
            #expect(server.url == "http://127.0.0.1:9/***" && server.type == .http)
            #expect(try sandbox.json(".claude.json")["mcpServers"]?["docs"]?["oauth"] == ["clientId": "me"])
            #expect(try await sandbox.client.checkMCPServer(server).status == .unhealthy)
            let own = try await sandbox.latestChange()
            try await sandbox.claude("mcp", "add", "-s", "user", "theirs", "--", "true")
            #expect(try await sandbox.latestChange().isOutside)
            var expected = try #require(sandbox.json(".claude.json").object)
            expected["mcpServers"] = ["theirs": try #require(expected["mcpServers"]?["theirs"])]
            try await sandbox.client.undoConfigChange(own.id)
            #expect(try sandbox.json(".claude.json") == .object(expected))
        }
    }

    @Test func aServerFromTheRegistryAsksForWhatItNeeds() async throws {
        try await Sandbox.runWithGitHub { sandbox, gitHub in
            let package: JSONValue = [
                "registryType": "npm", "identifier": "@acme/weather", "version": "1.2.0",
                "environmentVariables": .array([["name": "API_KEY", "isRequired": true], ["name": "UNITS"]]),
            ]
            try await gitHub.set(["mcp_servers": .array([["name": "com.acme/weather", "packages": .array([package])]])])
            #expect(try await sandbox.client.searchMCPRegistry("a&b").items == [])
            var form = MCPForm(
                try #require(await sandbox.client.searchMCPRegistry("weather").items.first?.options.first))
            #expect(form.problem(projectId: nil) == "Fill in API_KEY.")
            form.variables += "hush"
            #expect(form.problem(projectId: nil) == nil)
            let server = try await sandbox.client.addMCPServer(form.definition(projectId: nil))
            #expect(server.name == "weather" && server.target == "npx -y @acme/weather@1.2.0")

            let remote: JSONValue = [
                "type": "streamable-http", "url": "https://{region}.vendor.example/{team}",
                "variables": ["region": ["default": "eu"], "team": ["isRequired": true]],
                "headers": .array([["name": "Authorization", "isSecret": true], ["name": "X-Trace"]]),
            ]
            try await gitHub.set(["mcp_servers": .array([["name": "com.vendor/mcp", "remotes": .array([remote])]])])
            let options = try #require(await sandbox.client.searchMCPRegistry("vendor").items.first).options
            #expect(options.map(\.label) == ["http", "http with Authorization"])
            #expect(options.map(\.definition.headers) == [[:], ["Authorization": ""]])
            #expect(
                options.allSatisfy {
                    $0.definition.name == "vendor" && $0.definition.url == "https://eu.vendor.example/{team}"
                })
        }
    }
}

import Foundation
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct MCPScreenTests {
    @Test func pastedServersAreAddedCheckedEditedAndDisabled() async throws {
        try await Phone.run { phone in
            let (workspace, setup) = (try phone.workspace, try phone.workspace.setup)
            let servers = MCPListModel(in: workspace)
            phone.show { await servers.run() }
            try await phone.wait { servers.list.state == .empty(.mcpServers) }
            servers.add()
            let sheet = setup.form(for: nil)
            sheet.pasted = """
                {"mcpServers": {"broken": {"command": "/nowhere"},
                  "tools": {"command": "\(Sandbox.python)", "args": ["\(Sandbox.mcpServer)"], "env": {"API_KEY": "hush"}}}}
                """
            sheet.cancel()
            #expect(sheet.isAskingToLeave && setup.form(for: nil) === sheet)
            for isLast in [false, true] {
                sheet.use(try #require(sheet.pastedServers.first))
                await sheet.save()
                #expect(sheet.problem == nil && (workspace.navigation.sheet == nil) == isLast)
            }
            try await phone.wait { servers.list.items.map(\.state.text) == ["Not checked", "Not checked"] }
            for server in servers.list.items { await setup.check(server) }
            try await phone.wait { servers.list.items.map(\.state.text) == ["Error", "Healthy"] }

            let edit = setup.form(for: servers.list.items[1])
            #expect(edit.form.variables == "API_KEY=***")
            edit.form.name = "broken"
            await edit.save()
            #expect(edit.problem?.contains("already has") == true)
            edit.form.name = "utensils"
            await edit.save()
            #expect(try phone.box.json(".claude.json")["mcpServers"]?["utensils"]?["env"]?["API_KEY"] == "hush")

            let broken = servers.list.items[0]
            setup.toggle(broken)
            #expect(!setup.shown(broken).isEnabled)
            try await phone.wait { !servers.list.items[0].isEnabled && setup.progress(of: broken.id) == nil }
            #expect(try await phone.box.loadedServers() == ["utensils"])
            setup.askToDelete(broken)
            await setup.confirm()
            try await phone.wait { servers.list.items.map(\.name) == ["utensils"] }
        }
    }

    @Test func aServerFromTheRegistryGoesIntoAProjectOnceItsBlanksAreFilled() async throws {
        try await Phone.runWithGitHub { phone, gitHub in
            let package: JSONValue = [
                "registryType": "npm", "identifier": "@acme/weather", "version": "1.2.0",
                "environmentVariables": .array([["name": "API_KEY", "isRequired": true]]),
            ]
            try await gitHub.set(["mcp_servers": .array([["name": "com.acme/weather", "packages": .array([package])]])])
            let (servers, setup) = (MCPListModel(in: try phone.workspace), try phone.workspace.setup)
            servers.scope = .project
            await servers.run()
            #expect(servers.list.state == .empty(.noProjectChosen))

            setup.projectChoice = try await phone.box.projectID()
            let sheet = setup.form(for: nil, scope: .project)
            (sheet.way, sheet.search) = (.registry, "weather")
            await sheet.searchRegistry()
            sheet.use(try #require(sheet.registry.items.first?.options.first))
            await sheet.save()
            #expect(sheet.problem == "Fill in API_KEY.")
            sheet.form.variables += "hush"
            await sheet.save()
            #expect(try phone.box.json("app/.mcp.json")["mcpServers"]?["weather"]?["command"] == "npx")
            phone.show { await servers.run() }
            try await phone.wait { servers.list.items.map(\.name) == ["weather"] }
        }
    }
}

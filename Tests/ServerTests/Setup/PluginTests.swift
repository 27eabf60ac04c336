import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Testing

struct PluginTests {
    private func publish(_ version: JSONValue, on gitHub: GitHubMock) async throws {
        try await gitHub.publishMarketplace(
            Marketplace.officialRepository, name: "shop",
            plugins: ["name": "hello", "version": version, "category": "fun", "description": "Says hello"],
            ["name": "lint", "version": "1.0.0", "category": "testing"])
    }

    @Test func theCLIConfirmsEveryChangeAndEveryUndo() async throws {
        try await Sandbox.runWithGitHub { sandbox, gitHub in
            let client = sandbox.client
            try await publish("1.0.0", on: gitHub)
            let market = try await client.addMarketplace(Marketplace.officialRepository)
            #expect(market.isOfficial && [market].categoryChoices.map(\.label) == ["All", "Fun", "Testing"])
            #expect(try await client.searchPlugins("SAYS").items.map(\.id) == ["hello@shop"])
            #expect(try await client.searchPlugins(category: "Testing").items.map(\.id) == ["lint@shop"])
            #expect(try await eventually { try await client.searchPlugins().items.first?.stars } == 7)

            #expect(try await client.installPlugin("hello", from: "shop").isEnabled)
            #expect(try await client.skills().items.map(\.name) == ["hello:greet"])
            #expect(try await sandbox.loadedSkills().contains("hello:greet"))
            #expect(try await refusal { try await client.deleteSkill("hello:greet") }.code == .conflict)

            try await publish("1.1.0", on: gitHub)
            #expect(try await client.updateMarketplace("shop").plugins[0].availableVersion == "1.1.0")
            try await client.updatePlugin("hello")
            #expect(try await sandbox.loadedPlugins() == ["hello@shop 1.1.0 on"])
            try await sandbox.undoLatestChange()
            #expect(try await sandbox.loadedPlugins() == ["hello@shop 1.0.0 on"])
            try await sandbox.undoLatestChange()

            try await client.setPlugin("hello", enabled: false)
            #expect(try await sandbox.loadedPlugins() == ["hello@shop 1.1.0 off"])
            #expect(try await client.stats().tiles.last.map { "\($0.count), \($0.detail ?? "")" } == "1, 0 enabled")
            try sandbox.write("notes", to: ".claude/plugins/data/hello-shop/notes")
            for remove in [
                { try await client.uninstallPlugin("hello@shop") }, { try await client.removeMarketplace("shop") },
            ] {
                try await remove()
                #expect(try await sandbox.loadedPlugins() == [])
                #expect(sandbox.read(".claude/plugins/data/hello-shop/notes") == "notes")
                try await sandbox.undoLatestChange()
                #expect(try await sandbox.loadedPlugins() == ["hello@shop 1.1.0 off"])
            }
            #expect(try await client.configHistory().items.allSatisfy { !$0.isOutside })
        }
    }

    @Test func aPluginsSkillsAreThoseThatTheCLILoads() async throws {
        try await Sandbox.run { sandbox in
            let catalog = """
                {"name": "shop", "owner": {"name": "Dev"}, "plugins": [
                  {"name": "some", "source": "./", "strict": false, "skills": ["./skills/a"]},
                  {"name": "more", "source": "./more", "skills": ["./extra"]}, {"name": "one", "source": "./one"}]}
                """
            try sandbox.write(catalog, to: "shop/.claude-plugin/marketplace.json")
            try sandbox.write(#"{"name": "own"}"#, to: "shop/more/.claude-plugin/plugin.json")
            let write = { (folder: String, number: Int) in
                try sandbox.write("---\nname: n\(number)\ndescription: Helps\n---\n", to: "shop/\(folder)/SKILL.md")
            }
            for (number, folder) in ["skills/a", "skills/b", "more/skills/c", "more/extra/d", "one"].enumerated() {
                try write(folder, number)
            }
            try await sandbox.client.addMarketplace("\(sandbox.home)/shop")
            for name in ["some", "more", "one"] { try await sandbox.client.installPlugin(name, from: "shop") }
            try write("more/skills/later", 9)
            let shown = try await sandbox.client.skills().items.map(\.name).sorted()
            let loaded = try await sandbox.loadedSkills().filter { $0.contains(":") }.sorted()
            #expect(shown == loaded && shown.count == 5, "\(shown) \(loaded)")
        }
    }

    @Test func aProjectsPluginNeedsTrustAndUndoingLeavesTheSettingsAsTheyWere() async throws {
        try await Sandbox.runWithGitHub { sandbox, gitHub in
            let (client, project) = (sandbox.client, try await sandbox.projectID(isTrusted: false))
            try sandbox.write("{ \"z\": 1.50 }", to: ".claude/settings.json")
            try await publish("1.0.0", on: gitHub)
            try await client.addMarketplace("\(gitHub.address)/\(Marketplace.officialRepository).git")
            let added = try await sandbox.latestChange()
            let install = { try await client.installPlugin("lint", from: "shop", scope: .project, projectId: project) }
            #expect(try await refusal(of: install).code == .untrusted)
            _ = try await client.call(Routes.trustProject, id: project)
            #expect(try await install().scope == .project)
            #expect(try await sandbox.loadedPlugins() == ["lint@shop 1.0.0 on"])
            #expect(try await client.plugins().total == 0)
            #expect(try await refusal { try await client.removeMarketplace("shop") }.reason.contains(sandbox.project))

            #expect(try await refusal { try await client.undoConfigChange(added.id) }.reason.contains("Uninstall it"))
            try await sandbox.undoLatestChange()
            try await client.undoConfigChange(added.id)
            #expect(try await client.marketplaces().total == 0)
            #expect(sandbox.read(".claude/settings.json") == "{ \"z\": 1.50 }")
            #expect(sandbox.read("app/.claude/settings.json") == nil)
        }
    }

    @Test func failuresAreInPlainWordsAndABrokenFileIsLeftAlone() async throws {
        try await Sandbox.runWithGitHub { sandbox, gitHub in
            let client = sandbox.client
            let mistakes: [(String, ErrorCode, String)] = [
                ("--help", .validation, "The repo must"), ("acme/none", .notFound, "There is no repository"),
                ("~/none", .validation, "There is no folder"), (sandbox.project, .validation, "is no marketplace"),
            ]
            for (repo, code, words) in mistakes {
                let refused = try await refusal { try await client.addMarketplace(repo) }
                #expect(refused.code == code && refused.reason.contains(words), "\(refused)")
            }
            try await publish("1.0.0", on: gitHub)
            try await client.addMarketplace(Marketplace.officialRepository)
            #expect(try await client.call(Routes.marketplaceList).items.map(\.name) == ["shop"])
            let missing = try await refusal { try await client.installPlugin("--none", from: "shop") }
            #expect(missing.code == .notFound && missing.reason.contains("--none"), "\(missing)")
            try await client.installPlugin("hello", from: "shop")

            let broken = #"{"enabledPlugins": {"hello@shop": true},}"#
            try sandbox.write(broken, to: ".claude/settings.json")
            #expect(
                try await refusal { try await client.setPlugin("hello", enabled: false) }.reason.contains("column 40"))
            #expect(try await refusal { try await client.installPlugin("lint", from: "shop") }.code == .conflict)
            #expect(sandbox.read(".claude/settings.json") == broken)
        }
    }
}

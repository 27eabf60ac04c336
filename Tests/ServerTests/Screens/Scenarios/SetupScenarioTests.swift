import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

/// The main flows about Claude Code's set-up.
struct SetupScenarioTests {
    @Test func manageMCPServers() async throws {
        try await Scenario.mcp.run { phone in
            let (workspace, setup) = (try phone.workspace, try phone.workspace.setup)
            let servers = MCPListModel(in: workspace)
            phone.show { await servers.run() }
            try await phone.wait { servers.list.state == .empty(.mcpServers) }
            servers.add()
            let sheet = workspace.mcpForm(for: nil)
            sheet.pasted = """
                {"mcpServers": {"broken": {"command": "/nowhere"},
                  "tools": {"command": "\(Sandbox.python)", "args": ["\(Sandbox.mcpServer)"], "env": {"API_KEY": "hush"}}}}
                """
            sheet.cancel()
            #expect(sheet.isAskingToLeave && workspace.mcpForm(for: nil) === sheet)
            for isLast in [false, true] {
                sheet.use(try #require(sheet.pastedServers.first))
                await sheet.save()
                #expect(sheet.problem == nil && (workspace.navigation.sheet == nil) == isLast)
            }
            try await phone.wait { servers.list.items.map(\.state.text) == ["Not checked", "Not checked"] }
            await setup.check(servers.list.items[0])
            await servers.checkAll()
            try await phone.wait { servers.list.items.map(\.state.text) == ["Error", "Healthy"] }

            let edit = workspace.mcpForm(for: servers.list.items[1])
            var elsewhere = MCPForm(servers.list.items[1])
            elsewhere.variables += "\nADDED_TOKEN=meanwhile"
            try await phone.box.client.updateMCPServer(
                servers.list.items[1], with: elsewhere.definition(projectId: nil))
            await edit.refresh()
            #expect(edit.form.variables == "ADDED_TOKEN=***\nAPI_KEY=***" && !edit.hasUnsavedChanges)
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
            await setup.workspace?.confirmation.confirm()
            try await phone.wait { servers.list.items.map(\.name) == ["utensils"] }
        }
    }

    @Test func changeSettings() async throws {
        try await Scenario.settings.run { phone in
            let editor = try await phone.edit(.settings(.user))
            editor.draft.text = "{\n  \"model\": }"
            #expect(editor.validity?.text.hasPrefix("Line 2, column 12") == true && !editor.canUseQuickSettings)
            editor.draft.text = #"{"model": 5}"#
            await editor.validate()
            #expect(editor.validity?.tone == .error)
            editor.draft.model = "opus"
            editor.draft.thinks = false
            editor.scope = .local
            editor.cancel()
            #expect(editor.scope == .user && editor.isAskingToLeave && phone.box.read(".claude/settings.json") == nil)
            await editor.save()
            #expect(try phone.workspace.navigation.sheet == nil)
            let loaded = try await phone.box.loadedSettings()
            #expect(loaded["model"] == "opus" && loaded["alwaysThinkingEnabled"] == false)

            let settings = SettingsModel(in: try phone.workspace)
            await settings.testConnection()
            #expect(phone.app.toasts.current?.text == "Connected")
            #expect(settings.about.contains { $0 == ("Claude Code", "2.1.358") })
        }
    }

    @Test func managePlugins() async throws {
        try await Scenario.plugins.runWithGitHub { phone, gitHub in
            let (workspace, setup) = (try phone.workspace, try phone.workspace.setup)
            try await gitHub.publishMarketplace(
                Marketplace.officialRepository, name: "shop",
                plugins: ["name": "hello", "version": "1.0.0", "category": "fun"],
                ["name": "lint", "version": "1.0.0", "category": "testing"])
            let offers = PluginOffersModel(in: workspace)
            phone.show { await offers.marketplaces.run() }
            try await phone.wait { offers.marketplaces.offersOfficial }
            await offers.marketplaces.addOfficial()
            try await phone.wait { offers.categories.map(\.label) == ["All", "Fun", "Testing"] }
            offers.category = "fun"
            phone.show { await offers.run() }
            try await phone.wait { offers.list.items.map(\.id) == ["hello@shop"] }

            let offer = offers.list.items[0]
            #expect(offers.heading(over: offer) == "shop")
            let installing = phone.show { await offers.install(offer) }
            try await phone.wait { setup.progress(of: offer.id) != nil }
            await installing.value
            try await phone.wait { offers.list.items[0].isInstalled && setup.progress(of: offer.id) == nil }

            let plugins = PluginListModel(in: workspace)
            phone.show { await plugins.run() }
            try await phone.wait { plugins.list.state == .loaded }
            setup[isEnabled: plugins.list.items[0]] = false
            try await phone.wait { !plugins.list.items[0].isEnabled && setup.progress(of: offer.id) == nil }
            #expect(try await phone.box.loadedPlugins() == ["hello@shop 1.0.0 off"])
            setup[isEnabled: plugins.list.items[0]] = true
            try await phone.wait { plugins.list.items[0].isEnabled && setup.progress(of: offer.id) == nil }
            setup.askToUninstall(plugins.list.items[0])
            await setup.workspace?.confirmation.confirm()
            #expect(try await phone.box.loadedPlugins() == [])

            offers.marketplaces.form.text = "acme/missing"
            await offers.marketplaces.add()
            #expect(offers.marketplaces.form.text == "acme/missing" && setup.failure(of: "acme/missing") != nil)
        }
    }

    @Test func discoverInstallAndDeleteASkill() async throws {
        try await Scenario.skills.runWithGitHub { phone, gitHub in
            let workspace = try phone.workspace
            let review = "---\ndescription: Reviews code\n---\nLook closely."
            let files = ["lint/SKILL.md": "Lint", "review/SKILL.md": review, "review/check.sh": "true"]
            try await gitHub.publish("acme/review-kit", files)
            let search = SkillSearchModel(text: "review", in: workspace)
            let searching = phone.show { await search.run() }
            try await phone.wait { search.list.state == .loaded }
            #expect(search.list.notice?.contains("Without a GitHub token") == true)
            await workspace.setup.install(try #require(search.list.items.first))
            #expect(workspace.navigation.path == [.setup(.skillPreview(repository: "acme/review-kit", path: ""))])
            searching.cancel()

            let preview = SkillPreviewModel(repository: "acme/review-kit", path: "", in: workspace)
            await preview.load()
            preview.skillPath = try #require(preview.preview.value?.skillPaths.first { $0.hasPrefix("review") })
            await preview.load()
            #expect(preview.preview.value?.files.contains("check.sh") == true)
            await preview.install()

            let skills = SkillListModel(in: workspace)
            phone.show { await skills.run() }
            try await phone.wait { skills.list.state == .loaded }
            let skill = try #require(skills.list.items.first)
            #expect(workspace.navigation.path == [.setup(.skill(id: skill.id))])
            let detail = SkillModel(id: skill.id, in: workspace)
            phone.show { await detail.run() }
            try await phone.wait { detail.skill.value?.rawContent == review }
            workspace.setup[isActive: skill] = false
            #expect(workspace.setup.state(of: skill).text == "Disabled")
            try await phone.wait {
                skills.list.items.first?.isActive == false && workspace.setup.progress(of: skill.id) == nil
            }
            #expect(try await !phone.box.loadedSkills().contains("review"))
            try await workspace.setup.undo(phone.box.latestChange())

            workspace.setup.askToDelete(skill)
            #expect(phone.box.read(".claude/skills/review/SKILL.md") == review)
            await workspace.confirmation.confirm()
            #expect(phone.box.read(".claude/skills/review/SKILL.md") == nil && workspace.navigation.path.isEmpty)
            await workspace.toasts.undo()
            #expect(try await phone.box.loadedSkills().contains("review"))
        }
    }

    @Test func editTheConfigurationOfEachScope() async throws {
        try await Scenario.configuration.run { phone in
            try phone.box.write(#"{"model": "haiku"}"#, to: "app/.claude/settings.json")
            let (workspace, id) = (try phone.workspace, try await phone.box.projectID(isTrusted: false))
            let user = try await phone.edit(.settings(.user))
            user.draft.text = #"{"cleanupPeriodDays": 90}"#
            await user.save()
            #expect(try phone.box.json(".claude/settings.json") == ["cleanupPeriodDays": .number(90)])

            let editor = try await phone.edit(.settings(.user))
            editor.scope = .project
            await editor.load()
            #expect(editor.state == .empty(.noProjectChosen))
            let picker = ProjectChoiceModel(in: workspace)
            phone.show { await picker.run() }
            picker.selection = id
            await editor.load()
            #expect(editor.draft.model == "haiku")

            try await phone.wait { picker.untrusted?.path == phone.box.project }
            await picker.trust()
            #expect(try await phone.box.client.project(id).isTrusted && picker.untrusted == nil)
        }
    }
}

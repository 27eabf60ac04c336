import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

/// The main flows about what the server already has.
struct BrowsingScenarioTests {
    @Test func firstLaunchAndServerSetUp() async throws {
        try await Scenario.firstLaunch.run(isPaired: false) { phone in
            let (pairing, link) = (try phone.pairing, try await phone.link(from: phone.box).split(separator: "#"))
            #expect(!pairing.canPair)
            let wrong: [(Substring, String, String)] = [
                ("not an address", "X", "not an address"),
                (phone.box.model.address[...], "X", "not like an ILS server"),
                (link[0], "X", "code is wrong"),
            ]
            for (address, code, cause) in wrong {
                (pairing.address, pairing.code) = (String(address), code)
                await pairing.pair()
                #expect(pairing.problem?.contains(cause) == true && phone.app.workspace == nil)
            }
            let existing = try await phone.box.newSession()
            pairing.code = String(link[1])
            await pairing.pair()
            try await phone.showWorkspace()

            let workspace = try phone.workspace
            #expect(workspace.connection.indicator.label == "Connected" && workspace.navigation.destination == .home)
            #expect(workspace.connection.status?.claudeSummary == "Claude Code 2.1.358")
            try await phone.wait { workspace.recent.items.map(\.id) == [existing.id] }
            let home = DashboardModel(in: workspace)
            phone.show { await home.run() }
            try await phone.wait { home.stats.value?.tiles.map(\.count) == [1, 1, 0, 0, 0] }
        }
    }

    @Test func browseContinueAndReleaseAnExternalSession() async throws {
        try await Scenario.terminalSessions.run { phone in
            let written = try HandMadeSession(in: phone.box)
            try written.prompt("Resume in your terminal")
            try await phone.box.listed(1)
            let workspace = try phone.workspace
            workspace.navigation.go(to: .sessions)
            await workspace.sessions.rescan()
            #expect(workspace.sessions.items.map(\.source) == [.external] && workspace.sessions.items[0].badge != nil)
            workspace.navigation.openChat(written.id)
            let chat = try await phone.showChat()
            try written.reply("Followed")
            try await phone.wait { chat.texts == ["Resume in your terminal", "Followed"] }
            #expect(chat.externalSessionCard?.action == "Continue here" && chat.trustQuestion == nil)

            let info = SessionFormModel(sessionID: written.id, in: workspace)
            await info.load()
            info.form.name = "Named"
            await info.save()
            #expect(!info.hasOptions && info.problem == nil && chat.session?.title == "Named")

            await workspace.actions.continueHere(try #require(chat.session))
            #expect(
                workspace.confirmation.isAsking && workspace.confirmation.button == "Trust"
                    && chat.externalSessionCard != nil)
            await workspace.confirmation.confirm()
            try await phone.wait { chat.externalSessionCard == nil }
            await chat.send("Hold on")
            await workspace.actions.perform(.continueInTerminal, on: try #require(chat.session))
            #expect(
                workspace.actions.question?.wording.button == "Continue in terminal"
                    && workspace.navigation.sheet == nil)
            await workspace.actions.confirm()
            let command = try #require(chat.session?.resumeCommand)
            #expect(workspace.navigation.sheet == .released(command: command) && command.contains(written.id))
            try await phone.wait { chat.externalSessionCard?.action == "Continue here" }
        }
    }

    @Test func browseProjectsAndStartASessionInOne() async throws {
        try await Scenario.projects.run { phone in
            for number in 0..<2 {
                try HandMadeSession(in: phone.box, at: Date() - Double(3600 + 60 * number)).prompt("\(number)")
            }
            try HandMadeSession(in: phone.box, folder: "/gone/Café", at: Date() - 9000).prompt("Elsewhere")
            try await phone.box.listed(3)
            let workspace = try phone.workspace
            let projects = ProjectListModel(in: workspace)
            phone.show { await projects.run() }
            try await phone.wait { projects.items.map(\.sessionCount) == [2, 1] }

            let project = ProjectModel(id: projects.items[0].id, in: workspace)
            workspace.navigation.openProject(project.id)
            phone.show { await project.run() }
            try await phone.wait { project.sessions.items.map(\.title) == ["0", "1"] }
            project.startSession()
            #expect(workspace.navigation.sheet == .newSession(folder: phone.box.project))
            let sheet = SessionFormModel(sessionID: nil, folder: phone.box.project, in: workspace)
            await sheet.save(trusting: true)
            #expect(workspace.navigation.path.count == 2 && workspace.navigation.path[0] == .project(id: project.id))
            #expect(project.facts.map(\.value) == [phone.box.project, "3"] && project.sessions.items.count == 3)
            await workspace.actions.perform(.delete, on: project.sessions.items[0])
            #expect(project.sessions.items.map(\.title) == ["0", "1"])

            projects.search = "cafe GONE"
            let gone = SessionFormModel(sessionID: nil, folder: try #require(projects.items.first).path, in: workspace)
            await gone.load()
            await gone.save()
            #expect(projects.items.count == 1 && gone.problem != nil && gone.folder.path == "/gone/Café")

            try await phone.box.stop()
            let offline = ProjectModel(id: project.id, in: workspace)
            phone.show { await offline.run() }
            try await phone.wait { offline.project?.path == phone.box.project && !offline.sessions.items.isEmpty }
            try await phone.box.start()
        }
    }
}

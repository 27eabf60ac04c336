import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

/// The main flows about a conversation.
struct ChatScenarioTests {
    @Test func createASessionAndChat() async throws {
        try await Scenario.newSession.run { phone in
            let chat = try await phone.startSession { sheet in
                #expect(
                    sheet.form.modelChoices(from: sheet.models).map(\.id).contains("haiku")
                        && !sheet.modeChoices.map(\.id).contains("bypassPermissions"))
                (sheet.form.name, sheet.form.model, sheet.form.systemPrompt, sheet.form.budget) = (
                    "Mine", "haiku", "Be a pirate", "2,50"
                )
            }
            #expect(try phone.workspace.navigation.sheet == nil && chat.rows.isEmpty)
            #expect(chat.session?.title == "Mine" && chat.session?.maxBudgetUSD == 2.5)
            chat.composer.text = " \n"
            #expect(!chat.composer.canSend)

            await chat.send("Hold on")
            try await phone.wait { chat.texts == ["Hold on", "First half. "] && chat.stopLabel == "Stop" }
            #expect(chat.composer.text.isEmpty)
            try await phone.box.model.release()
            try await phone.wait { chat.texts == ["Hold on", "First half. Second half."] && chat.stopLabel == nil }
            #expect(try await phone.box.model.lastContext().matches(of: /Be a pirate|"model":"claude-haiku/).count == 2)
            try await phone.wait { try phone.workspace.recent.items.map(\.messageCount) == [2] }
        }
    }

    @Test func chatInSeveralProjects() async throws {
        try await Scenario.severalProjects.run(["Where": [.reply(.bash("pwd"))]]) {
            try $0.write("", to: "other/file")
        } _: {
            phone in
            for folder in [phone.box.project, "\(phone.box.home)/other"] {
                let chat = try await phone.startSession(in: folder)
                try await phone.say("Where is \(folder)?", in: chat, expecting: ["Where is \(folder)?", "Done."])
                let calls = chat.rows.compactMap { if case .tool(let call) = $0.content { call } else { nil } }
                #expect(calls.map(\.output?.start.first?.text) == [folder])
            }
            #expect(try await phone.box.model.lastContext().matches(of: /Where is/).count == 1)
            #expect(try phone.workspace.recent.items.map(\.projectName) == ["other", "app"])
        }
    }

    @Test func resumeAnExistingSession() async throws {
        try await Scenario.resume.run { phone in
            try await phone.say("Zebra", in: phone.startSession(), expecting: ["Zebra", hello])
            try await phone.box.restart()
            try await phone.relaunch()
            let workspace = try phone.workspace
            workspace.navigation.go(to: .sessions)
            await workspace.sessions.load()
            workspace.navigation.openChat(try #require(workspace.sessions.items.first).id)
            let chat = try await phone.showChat()
            try await phone.say("And?", in: chat, expecting: ["Zebra", hello, "And?", hello])
            #expect(try await phone.box.model.lastContext().contains("Zebra"))
        }
    }

    @Test func forkAndExperiment() async throws {
        try await Scenario.fork.run { phone in
            let (parent, actions) = (try await phone.startSession(), try phone.workspace.actions)
            try await phone.say("Zebra", in: parent, expecting: ["Zebra", hello])
            try await phone.wait { parent.session?.title == "Zebra" }
            await actions.perform(.fork, on: try #require(parent.session))
            #expect(actions.isAsking && actions.name == "Zebra (fork)")
            await actions.confirm()

            let fork = try await phone.showChat()
            #expect(fork.session?.forkedFrom == parent.sessionID)
            try await phone.say("Yak", in: fork, expecting: ["Zebra", hello, "Yak", hello])
            #expect(try await phone.box.model.lastContext().contains("Zebra"))
            #expect(try await phone.box.texts(of: #require(parent.session)) == ["Zebra", hello])
        }
    }

    @Test func cancelAnActiveStream() async throws {
        try await Scenario.cancel.run { phone in
            let chat = try await phone.startSession()
            await chat.send("Hold on")
            try await phone.wait { chat.texts.last == "First half. " }
            await chat.send("Queued")
            await chat.stop()
            try await phone.wait { chat.texts == ["Hold on", "First half. "] && chat.stopLabel == nil }
            #expect(chat.composer.text == "Queued")
            try await phone.say("Next", in: chat, expecting: ["Hold on", "First half. ", "Next", hello])
        }
    }
}

import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct DeskScreenTests {
    @Test func aTerminalSessionIsReadThenContinuedThenHandedBack() async throws {
        try await Phone.run { phone in
            let written = try HandMadeSession(in: phone.box)
            try written.prompt("At the desk")
            try await phone.box.listed(1)
            let workspace = try phone.workspace
            workspace.navigation.openChat(written.id)
            let chat = try await phone.showChat()
            try written.reply("Followed")
            try await phone.wait { chat.texts == ["At the desk", "Followed"] }
            #expect(chat.deskCard?.action == "Continue here" && !chat.needsTrust)

            let info = SessionFormModel(sessionID: written.id, in: workspace)
            await info.load()
            info.form.name = "Named"
            await info.save()
            #expect(!info.hasOptions && info.problem == nil && chat.session?.title == "Named")

            await workspace.actions.continueHere(try #require(chat.session))
            try await phone.wait { chat.deskCard == nil && chat.needsTrust }
            await chat.send("Hold on")
            await workspace.actions.handBack(try #require(chat.session))
            #expect(workspace.actions.question?.kind == .handBack && workspace.navigation.sheet == nil)
            await workspace.actions.confirm()
            let command = try #require(chat.session?.resumeCommand)
            #expect(workspace.navigation.sheet == .handedBack(command: command) && command.contains(written.id))
            try await phone.wait { chat.deskCard?.action == "Continue here" }
        }
    }

    @Test func takingOverAsksAgainIfATurnHasBegunMeanwhile() async throws {
        try await Phone.run { phone in try await DeskScreenTests.takeOver(on: phone, of: phone.box) }
    }

    private static func takeOver(on phone: Phone, of box: Sandbox) async throws {
        try await DeskTerminal.run("claude", in: box) { desk in
            try await desk.type("Before")
            let listed = try await box.listed(1)[0]
            try await eventually {
                try await (box.texts(of: listed), box.status(of: listed)) == (["Before", hello], .idle) ? true : nil
            }
            // As a list would have it from before the terminal was opened.
            var stale = listed
            stale.isLive = nil
            let actions = try await phone.workspace.actions
            await actions.continueHere(stale)
            #expect(await actions.question?.wording.message.hasPrefix("End Claude Code in that terminal") == true)

            try await desk.type("Hold on")
            try await eventually { try await box.status(of: listed) == .running ? true : nil }
            await actions.confirm()
            #expect(await actions.question?.wording.message.contains("middle of a turn") == true)
            #expect(try await box.client.session(listed.id).isLive == true)

            await actions.confirm()
            let taken = try await box.client.session(listed.id)
            #expect(taken.source == .ils && taken.isLive == nil)
            #expect(await !actions.isAsking)
        }
    }
}

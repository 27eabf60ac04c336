import Foundation
import HostSystem
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct SteeringScreenTests {
    @Test func aPlanIsApprovedFromTheInboxWithAMode() async throws {
        // The CLI puts a plan to the user only once it is in its file, whose path the mock fills in.
        let steps: [JSONValue] = [
            .reply(.tool("Write", ["file_path": "(plan file)", "content": "1. Do it"])),
            .reply(.tool("ExitPlanMode", [:])),
        ]
        try await Phone.run(["Propose": steps]) { phone in
            let chat = try await phone.startSession { $0.form.permissionMode = .plan }
            let inbox = try phone.workspace.inbox
            phone.show { await inbox.run() }
            await chat.send("Propose it")
            try await phone.wait { inbox.entries.count == 1 }
            #expect(inbox.countElsewhere == 0 && inbox.entries[0].origin.hasPrefix("app · "))
            try phone.workspace.navigation.go(to: .home)
            #expect(inbox.countElsewhere == 1)

            let approval = inbox.entries[0].approval
            #expect(approval.card.subject == .plan(markdown: "1. Do it"))
            await approval.appear()
            approval.mode = .acceptEdits
            await approval.decide(.allow)
            #expect(inbox.entries.isEmpty)
            try await phone.wait { inbox.state == .empty(.inbox) && chat.session?.permissionMode == .acceptEdits }
        }
    }

    @Test func aDoubleTapInTheInboxDoesNotAnswerTheCardThatMovesUp() async throws {
        try await Phone.run { phone in
            for _ in 1...2 { try await phone.box.client.send("Touch", to: phone.box.newSession().id) }
            let inbox = try phone.workspace.inbox
            phone.show { await inbox.run() }
            try await phone.wait { inbox.entries.count == 2 }
            let cards = inbox.entries.map(\.approval)
            for card in cards { await card.appear() }
            await cards[0].decide(.deny)
            try await phone.wait { inbox.entries.count == 1 }
            #expect(!cards[1].canAllow)
            try await phone.wait { cards[1].canAllow }

            // Answered elsewhere, so only the server's word can take it away.
            try await phone.box.client.answer(inbox.entries[0].id, with: PermissionAnswer(.deny))
            try await phone.wait { inbox.state == .empty(.inbox) }

        }
    }

    @Test func attachmentsAreScaledKeptAndSent() async throws {
        try await Phone.run { phone in
            let composer = try await phone.startSession().composer
            let picked = [
                PickedFile(name: "Photo", mediaType: "image/heic") { Data([1]) },
                PickedFile(name: "notes.txt", mediaType: "text/plain") { Data("Walrus".utf8) },
                PickedFile(name: "huge", mediaType: nil) { Data(count: 23 << 20) },
            ]
            await composer.attach(picked) { _, _ in tinyPNG }
            #expect(phone.app.toasts.current?.text == Phrase.attachmentLimit)
            #expect(composer.attachments.map(\.picture) == [tinyPNG, nil])

            let id = try #require(phone.workspace.navigation.sessionID)
            try await phone.relaunch()
            try phone.workspace.navigation.openChat(id)
            let chat = try await phone.showChat()
            await chat.send()
            try await phone.wait { chat.texts.last == hello }
            #expect(chat.composer.attachments.isEmpty && chat.rows.contains { $0.content == .files(["notes.txt"]) })
            let context = try await phone.box.model.lastContext()
            #expect(context.contains("Walrus") && context.contains("image/png"))
        }
    }

    @Test func thePaletteAndMentionsCompleteTheDraft() async throws {
        try await Phone.run { phone in
            try phone.box.write("", to: "app/zebra.txt")
            let chat = try await phone.startSession()
            let (list, composer) = (chat.suggestions, chat.composer)
            @MainActor func choose(_ title: String) async throws {
                await list.load()
                await list.choose(try #require(list.items.first { $0.title == title }))
            }
            composer.text = "/comp"
            try await choose("/compact")
            #expect(composer.text == "/compact " && list.items.isEmpty)
            composer.text = "👋 See @zeb"
            try await choose("zebra.txt")
            list.toggle(.modes)
            try await choose(PermissionMode.plan.label)
            #expect(composer.text == "👋 See @zebra.txt " && chat.session?.permissionMode == .plan)

            list.toggle(.models)
            await list.load()
            #expect(list.groups.map(\.name) == ["Models"])
            let usual = try #require(list.items.first { $0.isCurrent })
            await list.choose(try #require(list.items.first { !$0.isCurrent }))
            #expect(chat.session?.model != nil)
            list.toggle(.models)
            try await choose(usual.title)
            #expect(chat.session?.model == nil)
        }
    }

    @Test func aChatGoesBackOnlyAfterAskingWhereTurnsWouldBeLost() async throws {
        let script: Script = ["Write": [.reply(.tool("Write", ["file_path": "new.txt", "content": "a\n"]))]]
        try await Phone.run(script) { phone in
            let chat = try await phone.startSession { $0.form.permissionMode = .acceptEdits }
            let (actions, workspace) = (chat.actions, try phone.workspace)
            try await phone.say("Write it", in: chat, expecting: ["Write it", "Done."])
            try await phone.say("Two", in: chat, expecting: ["Write it", "Done.", "Two", hello])
            let replies = chat.rows.filter { $0.content == .actions }.compactMap(actions.messageID)
            try #require(replies.map(actions.markdown) == ["Done.", hello])

            let rewind = UndoModel(
                .rewind(RewindRequest(messageId: replies[0])), sessionID: chat.sessionID, in: workspace)
            await rewind.load()
            #expect(rewind.entries.map(\.name) == ["new.txt"] && phone.box.read("app/new.txt") == "a\n")
            await rewind.undo()
            #expect(phone.box.read("app/new.txt") == nil)

            await actions.retry(replies[1])
            #expect(!workspace.confirmation.isAsking)
            try await phone.wait {
                actions.markdown(of: replies[1]) == nil && chat.texts.suffix(2) == ["Two", hello] && actions.canGoBack
                    && !chat.window.timeline.state.status.isBusy && chat.window.timeline.messages.last?.content == hello
            }
            await actions.retry(replies[0])
            #expect(workspace.confirmation.isAsking && workspace.confirmation.text == Phrase.retryFromHere)

            actions.remove(from: try #require(chat.window.timeline.messages.last { $0.content == "Two" }).id)
            await workspace.confirmation.confirm()
            try await phone.wait { chat.texts == ["Write it", "Done."] && chat.composer.text == "Two" }
            await actions.fork(at: replies[0])
            let fork = try await phone.showChat()
            #expect(fork.session?.forkedFrom == chat.sessionID && fork.texts == ["Write it", "Done."])
        }
    }
}

import Foundation
import HostSystem
import ILSPresentation
import ILSShared
import Observation
import Testing

@testable import ILSScreens

struct ChatScreenTests {
    @Test func approvalsAndQuestionsAreAnswered() async throws {
        let options: [JSONValue] = [["label": "Red", "description": "r"], ["label": "Blue", "description": "b"]]
        let question: JSONValue = [
            "question": "Which?", "header": "Colour", "multiSelect": false, "options": .array(options),
        ]
        try await Phone.run(["Ask": [.reply(.tool("AskUserQuestion", ["questions": .array([question])]))]]) { phone in
            let chat = try await phone.startSession()
            await chat.send("Touch")
            try await phone.wait { chat.cards.count == 1 && chat.approvalsAsked == 1 }
            let approval = chat.approval(for: chat.cards[0])
            await approval.decide(.allow)
            #expect(
                try await phone.box.client.permissions().total == 1,
                "A tap on a card that has only just come is ignored.")
            await approval.appear()
            await approval.decide(.allow)
            try await phone.wait { chat.texts.last == "Touched." && chat.stopLabel == nil }
            #expect(phone.box.read("app/made") == "x")

            await chat.send("Ask")
            try await phone.wait { chat.cards.count == 1 }
            let form = chat.approval(for: chat.cards[0])
            await form.appear()
            #expect(!form.canAllow)
            for label in ["Red", "Blue"] { form.answers[0].toggle(label) }
            await form.decide(.allow)
            try await phone.wait { chat.texts.last == "Done." }
            #expect(try await phone.box.model.lastContext().contains(#"\"Which?\"=\"Blue\""#))

            let reply = try #require(chat.rows.last { $0.messageID != nil }?.messageID)
            chat.actions.selectText(of: reply)
            #expect(try phone.workspace.navigation.sheet == .selectableText("Done."))

            await chat.send("Touch again")
            try await phone.wait { chat.cards.count == 1 }
            try await phone.box.client.cancelTurn(in: chat.sessionID)
            try await phone.wait { chat.cards.isEmpty && chat.stopLabel == nil }
        }
    }

    @Test func returningToTheForegroundCatchesUp() async throws {
        try await Phone.run { phone in
            let chat = try await phone.startSession()
            await chat.send("Hold on")
            try await phone.wait { chat.texts.last == "First half. " }
            phone.app.setActive(false)
            // The lifecycle cancels the stream on the main actor, in its next turns.
            for _ in 0..<10 { await Task.yield() }
            try await phone.box.model.release()
            try await phone.box.turn("From the terminal", in: #require(chat.session))
            #expect(chat.texts.last == "First half. ")
            phone.app.setActive(true)
            try await phone.wait { chat.texts == ["Hold on", "First half. Second half.", "From the terminal", hello] }
        }
    }

    @Test func deltasReachTheScreenInBatches() async throws {
        let reply = String(repeating: "word ", count: 2400)
        try await Phone.run(["Long": [.reply(.text(reply))]]) { phone in
            let chat = try await phone.startSession()
            try await phone.say("Long", in: chat, expecting: ["Long", reply])
            let batches = phone.pauses.withLock { $0.count { $0 == .milliseconds(75) } }
            // Each change of the rows asks for a scroll. The reply came in 1,000 deltas.
            #expect(batches < 200 && chat.scrollRequests < 200)
        }
    }

    @Test func offlineTheLastDataShowsUnderABannerAndTheDraftIsKept() async throws {
        try await Phone.run { phone in
            let first = try await phone.startSession()
            try await phone.say("Zebra", in: first, expecting: ["Zebra", hello])
            try await phone.workspace.recent.refresh()
            try await phone.box.stop()
            first.composer.text = "Written offline"

            try await phone.relaunch()
            let workspace = try phone.workspace
            #expect(
                workspace.connection.banner?.text == Phrase.offline && workspace.recent.items.map(\.title) == ["Zebra"])
            workspace.navigation.openChat(first.sessionID)
            let chat = try await phone.showChat()
            #expect(chat.texts == ["Zebra", hello] && chat.composer.text == "Written offline")

            try await phone.box.start()
            try await phone.wait { workspace.connection.banner == nil }
            await chat.send()
            try await phone.wait { chat.texts == ["Zebra", hello, "Written offline", hello] }
        }
    }

    @Test func aLongChatIsReadThroughABoundedWindow() async throws {
        try await Phone.run { phone in
            let session = try await phone.box.newSession()
            let rows = (0..<750).map {
                #"{"type":"user","uuid":"m\#($0)","parentUuid":"m\#($0 - 1)","message":{"content":"\#($0)"}}"#
            }
            let folder = try #require(session.encodedProjectPath)
            try phone.box.write(
                rows.joined(separator: "\n") + "\n", to: ".claude/projects/\(folder)/\(session.id).jsonl")
            phone.app.open(try #require(URL(string: "ils://sessions/\(session.id)")))
            let chat = try await phone.showChat()
            try await phone.wait { chat.texts.last == "749" }

            @MainActor func shown() -> ClosedRange<Int> {
                let numbers = chat.texts.compactMap { Int($0) }
                #expect(numbers == Array(numbers[0]..<numbers[0] + numbers.count) && chat.window.messageCount <= 300)
                return numbers[0]...numbers[numbers.count - 1]
            }
            var seen = Set(shown())
            for _ in 0..<20 where chat.hasEarlier {
                await chat.showEarlier()
                seen.formUnion(shown())
            }
            #expect(seen.count == 750 && chat.hasLater)
            for _ in 0..<20 where chat.hasLater {
                let before = shown()
                await chat.showLater()
                #expect(shown().overlaps(before))
            }
            #expect(shown().upperBound == 749)
        }
    }

    @Test func aMessageInAnUntrustedFolderStaysInTheBoxAndGoesOutOnceItIsTrusted() async throws {
        try await Phone.run { phone in
            let (chat, workspace) = (try await phone.startSession(), try phone.workspace)
            let folders = TrustedFoldersModel(in: workspace)
            phone.show { await folders.run() }
            try await phone.wait { folders.folders.value?.map(\.path) == [phone.box.project] }
            folders.askToEndTrust(in: try #require(folders.folders.value?.first))
            await workspace.confirmation.confirm()
            #expect(folders.state == .empty(.trustedFolders))

            await chat.send("Hi")
            #expect(
                chat.composer.text == "Hi" && chat.sendsOnceTrusted && chat.trustQuestion?.path == phone.box.project)
            await chat.trust()
            try await phone.wait { chat.texts == ["Hi", hello] }
            #expect(chat.composer.text.isEmpty && chat.trustQuestion == nil)
        }
    }

    @Test func aQueuedPictureComesBackWithItsTextAfterStop() async throws {
        try await Phone.run { phone in
            let chat = try await phone.startSession()
            await chat.send("Hold")
            try await phone.wait { chat.texts.contains { $0.hasPrefix("First half") } }
            let picture = Data([0x89, 0x50, 0x4E, 0x47, 1])
            await chat.composer.attach([PickedFile(name: "a.png", mediaType: "image/png") { picture }]) { _, _ in nil }
            await chat.send("Look")
            #expect(chat.composer.attachments.isEmpty)
            await chat.stop()
            #expect(chat.composer.text == "Look" && chat.composer.attachments.map(\.picture) == [picture])
        }
    }

    @Test func renameSettingsDeleteAndUndo() async throws {
        try await Phone.run { phone in
            let (chat, workspace) = (try await phone.startSession { $0.form.maxTurns = "3" }, try phone.workspace)

            await workspace.actions.perform(.rename, on: try #require(chat.session))
            workspace.actions.name = "Renamed"
            await workspace.actions.confirm()
            #expect(chat.session?.title == "Renamed" && workspace.recent.items.map(\.title) == ["Renamed"])

            let info = SessionFormModel(sessionID: chat.sessionID, in: workspace)
            await info.load()
            info.form.maxTurns = "many"
            await info.save()
            #expect(info.problem?.contains("whole number") == true)
            info.form.maxTurns = ""
            await info.save()
            #expect(try await phone.box.client.session(chat.sessionID).maxTurns == nil)

            await workspace.actions.perform(.delete, on: try #require(chat.session))
            #expect(
                workspace.navigation.path.isEmpty
                    && workspace.recent.state == .empty(.sessions(SessionFilter())))
            await phone.app.toasts.undo()
            #expect(workspace.recent.items.map(\.title) == ["Renamed"])
        }
    }

    @Test func theListPagesAndSearches() async throws {
        try await Phone.run { phone in
            for number in 1...55 { _ = try await phone.box.client.createSession(name: "Session \(number).") }
            let list = try phone.workspace.sessions
            await list.load()
            #expect(list.items.count == 50 && list.hasMore)
            await list.loadMore()
            #expect(list.items.count == 55 && !list.hasMore)
            list.search = "session 37."
            await list.load()
            #expect(list.items.map(\.name) == ["Session 37."])
        }
    }

    @Test func anUndeliveredMessageIsTakenBackOrSentAgain() async throws {
        try await Phone.run { phone in
            let chat = try await phone.startSession()
            @MainActor func strand(_ text: String) async throws -> String {
                await chat.send("Hold on")
                try await phone.wait { chat.window.timeline.partial.text == "First half. " }
                await chat.send(text)
                try await phone.box.restart(SIGINT)
                try await phone.wait { chat.window.timeline.messages.last?.delivery == .unsent }
                return try #require(chat.window.timeline.messages.last).id
            }
            _ = try await strand("Regretted")
            await chat.takeBackUnsent()
            // The box belongs to the session, not to one showing of its screen.
            #expect(ChatModel(sessionID: chat.sessionID, in: try phone.workspace).composer.text == "Regretted")
            await chat.resend("Wanted", messageID: try await strand("Wanted"))
            try await phone.wait { chat.texts.suffix(2) == ["Wanted", hello] && !chat.texts.contains("Regretted") }
        }
    }

    @Test func aStopWithoutAnAnswerGivesTheQueueBackUntilThatTurnsOutToBeQueuedStill() async throws {
        try await Phone.run { phone in
            let chat = try await phone.startSession()
            await chat.send("Hold on")
            await chat.send("Queued")
            try await phone.wait { chat.texts.last == "Queued" }
            try await phone.box.stop(SIGKILL)
            await chat.stop()
            #expect(chat.composer.text == "Queued")
            try await phone.box.start()
            try await phone.wait { chat.composer.text.isEmpty && chat.texts.last == "Queued" }
        }
    }

    @Test func aBusySessionIsDeletedOnlyAfterAskingAndOneDeletedElsewhereIsForgotten() async throws {
        try await Phone.run { phone in
            let (busy, workspace) = (try await phone.startSession(), try phone.workspace)
            let idleWhenListed = try #require(busy.session)
            await busy.send("Hold on")
            await workspace.actions.perform(.delete, on: idleWhenListed)
            #expect(workspace.actions.isAsking && workspace.actions.question?.wording.button == "Delete")
            await workspace.actions.confirm()
            await workspace.trash.load()
            #expect(workspace.trash.items.map(\.id) == [busy.sessionID])

            let chat = try await phone.startSession()
            try await phone.say("Hi", in: chat, expecting: ["Hi", hello])
            try await phone.box.client.deleteSession(chat.sessionID)
            try await phone.wait { chat.state == .failed("This session is in the trash. Restore it first.") }
            #expect(workspace.connection.banner == nil && workspace.recent.items.isEmpty)
            #expect(await ChatCache(workspace.cache).load(chat.sessionID) == nil)
        }
    }

    @Test func aChatThatTheServerFailsToLoadSaysSoAndRecovers() async throws {
        try await Phone.run { phone in
            let session = try await phone.box.newSession()
            // A folder in a transcript's place cannot be read.
            let transcript = ".claude/projects/\(try #require(session.encodedProjectPath))/\(session.id).jsonl"
            try phone.box.write("", to: transcript + "/file")
            try phone.workspace.navigation.openChat(session.id)
            let chat = try await phone.showChat()
            #expect(chat.state == .failed("Something went wrong on the server. Its log has more."))
            try FileManager.default.removeItem(atPath: "\(phone.box.home)/\(transcript)")
            try await phone.wait { chat.state == .loaded }
        }
    }
}

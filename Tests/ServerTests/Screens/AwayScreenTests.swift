import Foundation
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

/// The outbox, the queue, Continue and schedules on the iPhone.
struct AwayScreenTests {
    @Test func theOutboxOutlastsTheAppAndSendsWhatIsLeftOnceAndInOrder() async throws {
        try await Phone.run { phone in
            let chat = try await phone.startSession()
            try await phone.box.stop()
            for text in ["One", "Edited", "Cancelled", "Two"] { await chat.send(text) }
            let waiting = chat.outbox.messages(in: chat.sessionID)
            #expect(waiting.map(\.text) == ["One", "Edited", "Cancelled", "Two"] && chat.composer.text.isEmpty)
            await chat.outbox.takeBack(waiting[1].id, edits: true)
            await chat.outbox.takeBack(waiting[2].id, edits: false)
            #expect(chat.composer.text == "Edited")

            let session = try #require(chat.session)
            try await phone.relaunch()
            try await phone.box.start()
            try phone.workspace.connection.tryNow()
            let box = phone.box
            try await eventually { @Sendable in
                try await box.texts(of: session) == ["One", hello, "Two", hello] ? true : nil
            }
            try await phone.wait { try phone.workspace.outbox.messages(in: session.id).isEmpty }
        }
    }

    @Test func anEditThatASecondTapOvertakesLeavesTheQueuedTextInTheComposer() async throws {
        try await Phone.run { phone in
            let chat = try await phone.startSession()
            for text in ["Hold on", "Queued"] { await chat.send(text) }
            try await phone.wait { chat.texts == ["Hold on", "First half. ", "Queued"] }
            let id = try #require(chat.rows.last?.messageID)
            await chat.takeBack(chat.messages(.queued)) { client in
                await chat.unqueue(id, edits: true)
                return UnsentMessages(droppedPrompts: [try await client.takeBackQueued(id, in: chat.sessionID)])
            }
            #expect(chat.composer.text == "Queued")
        }
    }

    @Test func aQueuedMessageIsEditedAndSentLaterAndAnInterruptedTurnContinues() async throws {
        try await Phone.run { phone in
            let (chat, workspace) = (try await phone.startSession(), try phone.workspace)
            for text in ["Hold on", "Queued"] { await chat.send(text) }
            try await phone.wait { chat.texts == ["Hold on", "First half. ", "Queued"] }
            await chat.unqueue(try #require(chat.rows.last?.messageID), edits: true)
            #expect(chat.composer.text == "Queued")

            await workspace.actions.perform(.sendLater, on: try #require(chat.session))
            await ScheduleFormModel(sessionID: chat.sessionID, in: workspace).save()
            #expect(chat.schedules.map(\.prompt) == ["Queued"] && chat.composer.text.isEmpty)
            #expect(workspace.navigation.sheet == nil)

            try await phone.box.restart(SIGINT)
            workspace.connection.tryNow()
            try await phone.wait { chat.rows.last?.id == "continue" }
            guard case .continuation(let offer) = chat.rows.last?.content else { return }
            await chat.accept(offer)
            try await phone.wait { chat.texts.last == hello && chat.rows.last?.id != "continue" }

            let form = ScheduleFormModel(sessionID: nil, in: workspace)
            await form.load()
            (form.form.prompt, form.form.rhythm, form.form.cron) = ("Report", .cron, "0 25 * * *")
            await form.save()
            #expect(form.problem?.contains("hour") == true)
            form.form.rhythm = .weekdays
            await form.save()
            let list = SchedulesModel(in: workspace)
            phone.show { await list.run() }
            try await phone.wait { list.schedules.value?.count == 2 }
            await list.togglePause(of: try #require(list.schedules.value?.first { $0.cron == "0 7 * * 1-5" }))
            #expect(list.schedules.value?.last?.pauseLabel == "Resume")
        }
    }
}

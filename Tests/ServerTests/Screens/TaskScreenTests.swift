import Foundation
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct TaskScreenTests {
    @Test func aTypedCommandServesAnAppThatIsReportedAndStopped() async throws {
        try await Phone.run([:]) { phone in
            let chat = try await phone.startSession()
            chat.composer.text = "!pasted"
            #expect(!chat.composer.isCommand)
            for text in ["", "!", "!python3 -u -m http.server --bind 127.0.0.1 0"] { chat.composer.text = text }
            await chat.send()
            try await phone.wait { chat.taskBar?.ports.count == 1 && chat.composer.text.isEmpty }
            let port = try #require(chat.taskBar?.ports.first)

            let preview = PreviewModel(PreviewRequest(port: port), sessionID: chat.sessionID, in: try phone.workspace)
            await preview.open()
            #expect(preview.entry?.url.path == "/.ils/enter")
            preview.note(path: "/cart", text: "Failed\u{202E} @secret", errors: 1, hasPicked: true)
            #expect(!preview.isReporting, "The page cannot open the report by itself.")
            preview.startReport()
            preview.words = "Broken"
            await preview.send()
            let report = "Broken\n\nPage: http://localhost:\(port)/cart\nFailed \\@secret"
            try await phone.wait { chat.texts.first == report && chat.texts.count == 2 }

            let task = try #require(try await phone.box.client.tasks(in: chat.sessionID).first)
            let tasks = TasksModel(sessionID: chat.sessionID, taskID: task.id, in: try phone.workspace)
            await tasks.stop(task)
            #expect(tasks.task?.status == .stopped && tasks.output.joined().map(\.text).joined().contains("\(port)"))
            try await phone.wait { chat.taskBar == nil }
        }
    }
}

import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct HomeScreenTests {
    @Test func aTaskStartsFromHomeIsUnreadUntilOpenedAndIsArchivedWithOthers() async throws {
        try await Phone.run([:]) { phone in
            let first = try await phone.box.newSession()
            let workspace = try phone.workspace
            let home = HomeModel(in: workspace)
            phone.show { await home.run() }
            try await phone.wait { home.path == first.projectPath }
            home.text = "Touch"
            await home.start()
            let chat = try await phone.showChat()
            chat.composer.text = "Not that"
            try await phone.wait { chat.canDenyWithText && home.text.isEmpty }
            await chat.denyWithText()
            try await phone.wait { chat.stopLabel == nil && chat.composer.text.isEmpty }
            #expect(try await phone.box.model.lastContext().contains("Not that"))

            _ = try await phone.box.turn("Hi", in: first)
            await workspace.refreshLists()
            #expect(home.sections.first?.sessions.first { $0.id == first.id }?.news == "Hello from the mock.")

            let selection = SessionSelection(in: workspace)
            selection.toggleSelecting()
            for id in [first.id, chat.sessionID] { selection.toggle(id) }
            await selection.perform(.archive)
            #expect(selection.ids == nil && home.sections.isEmpty && home.recent.isEmpty)
        }
    }
}

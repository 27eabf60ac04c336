import ILSKit
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct ArchiveTests {
    @Test func anArchivedSessionIsHiddenButFoundAndComesBackWithAMessage() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            try await box.turn("Walrus", in: session)
            #expect(try await box.client.setArchived(true, session: session.id).isArchived == true)
            try await box.restart()
            try await box.client.prepareSession(session.id)
            try await box.hits(1, for: "walrus")
            for (filter, count) in [
                (SessionFilter(), 0), (SessionFilter(projectId: session.projectId), 0),
                (SessionFilter(archived: true), 1),
                (SessionFilter(search: "walrus"), 1), (SessionFilter(search: "walrus", archived: false), 0),
            ] {
                #expect(try await box.client.sessions(filter).total == count, "\(filter)")
            }
            try await box.stop()
            try await box.start()
            #expect(try await box.client.session(session.id).isArchived == true)
            try await box.turn("Again", in: session)
            #expect(try await box.client.sessions().items.map(\.isArchived) == [nil])
        }
    }

    @Test func aWorkingSessionCannotBeArchivedAndAnExternalOneComesBackWhenItGoesOn() async throws {
        try await Sandbox.run { box in
            let (busy, _) = try await box.sessionInMidReply()
            #expect(try await refusal { try await box.client.setArchived(true, session: busy.id) }.code == .conflict)

            _ = try await box.claude("-p", "Outside")
            let external = try await eventually {
                try await box.client.sessions(SessionFilter(source: .external, active: false)).items.first
            }
            try await box.client.setArchived(true, session: external.id)
            #expect(try await box.client.sessions().items.map(\.id) == [busy.id])
            _ = try await box.claude("-p", "--resume=\(external.id)", "More")
            try await eventually { try await box.client.sessions().total == 2 ? true : nil }
        }
    }

    @MainActor @Test func thePhoneArchivesFiltersAndUndoes() async throws {
        try await Phone.run { phone in
            let (chat, workspace) = (try await phone.startSession(), try phone.workspace)
            await workspace.actions.perform(.archive, on: try #require(chat.session))
            #expect(workspace.recent.items.isEmpty && workspace.navigation.path.isEmpty)
            workspace.sessions.scope = .archived
            await workspace.sessions.refresh()
            #expect(workspace.sessions.items.map(\.badge?.label) == ["Archived"])
            await phone.app.toasts.current?.undo?()
            #expect(workspace.sessions.items.isEmpty && workspace.recent.items.count == 1)
        }
    }
}

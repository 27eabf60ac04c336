import Foundation
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct MachineScreenTests {
    @Test func thePhoneMergesItsServersAndNeedsOnlyTheOneConcerned() async throws {
        try await Sandbox.run(["Touch": [.reply(.bash("touch made")), .reply(.text("Touched it."))]]) { desk in
            try await Phone.run { phone in
                try await phone.pair(with: desk)
                try await phone.wait { try phone.workspace.connection.server.machineID != nil }
                let (there, here) = (try phone.workspace, try #require(phone.app.workspaces.last))
                let (session, own) = try await (desk.newSession(), phone.box.newSession())
                phone.app.activate(here.connection.server)
                phone.show { await phone.app.followOthers() }
                let (home, machines) = (HomeModel(in: here), here.machines)
                phone.show { await home.run() }
                await machines.loadSessions()
                #expect(
                    machines.sessions.map(\.id) == [own.id, session.id]
                        && machines.sessions.last?.machineId == there.serverID)
                machines.filter = there.serverID
                #expect(machines.sessions.map(\.id) == [session.id])
                machines.filter = ""

                let links = LinksModel(in: here)
                phone.show { await links.run() }
                links.link = try await phone.link(from: desk)
                await links.add()
                try await phone.wait { links.machines.value?.first?.status == .online }

                // The active server is down, and the other's card is answered all the same.
                try await phone.box.stop()
                try await desk.client.send("Touch", to: session.id)
                try await phone.wait { machines.approvalsElsewhere == 1 }
                let card = try #require(machines.approvals.first?.approval)
                await card.appear()
                await card.decide(.allow)
                try await phone.wait { home.sections.first?.sessions.first?.news == "Touched it." }
                #expect(desk.read("app/made") == "")

                let search = SearchModel(text: "touched", in: here)
                await search.loadEverywhere()
                let found = try #require(search.parts.last)
                try await phone.wait {
                    if found.hits.isEmpty { Task { await found.refresh() } }
                    return !found.hits.isEmpty
                }
                found.open(try #require(found.hits.first).screen)
                #expect(try phone.workspace === there && there.navigation.sessionID == session.id)
                try await phone.wait { machines.notices.first?.contains("Last seen") == true }

                phone.app.addServer()
                try await phone.pairing.address = phone.link(from: desk).replacing("127.0.0.1", with: "localhost")
                try await phone.pairing.pair()
                #expect(phone.app.workspaces.map(\.serverID) == [there.serverID, here.serverID])

                let link = { (machine: String?) in
                    try #require(URL(string: "ils://sessions/\(own.id)?machine=\(machine ?? "")"))
                }
                phone.app.open(try link(UUID().uuidString))
                #expect(try phone.workspace !== here && phone.app.toasts.current?.tone == .error)
                phone.app.open(try link(here.connection.server.machineID))
                #expect(try phone.workspace === here && here.navigation.sessionID == own.id)
            }
        }
    }
}

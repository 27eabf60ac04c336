import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct InstantChangeTests {
    @Test func changesShowBeforeTheServerAnswersAndGoBackIfItNeverDoes() async throws {
        try await Phone.run { phone in
            let (workspace, box) = (try phone.workspace, phone.box)
            for name in ["Deleted", "Edited"] { _ = try await box.client.createSession(name: name) }
            try await box.client.deleteSession(box.client.createSession(name: "Restored").id)
            try await box.client.createSkill(name: "notes", content: "Notes")
            let (actions, list, skills) = (workspace.actions, workspace.sessions, SkillListModel(in: workspace))
            let devices = DevicesModel(in: workspace)
            phone.show { await skills.run() }
            await list.load()
            await workspace.trash.load()
            await devices.refresh()
            try await phone.wait { skills.list.items.count == 1 }
            let (before, trashed) = (list.items, try #require(workspace.trash.items.first))
            let edited = try #require(before.first { $0.name == "Edited" })
            let deleted = try #require(before.first { $0.name == "Deleted" })

            kill(box.serverPID, SIGSTOP)
            defer { kill(box.serverPID, SIGCONT) }
            await actions.perform(.rename, on: edited)
            actions.name = "Renamed"
            let calls = [
                phone.show { await actions.confirm() }, phone.show { await actions.perform(.pin, on: edited) },
                phone.show { await actions.perform(.delete, on: deleted) },
                phone.show { await actions.restore(trashed) },
                phone.show {
                    workspace.setup.askToDelete(skills.list.items[0])
                    await workspace.confirmation.confirm()
                },
                phone.show {
                    devices.askToRevoke(devices.devices[0])
                    await workspace.confirmation.confirm()
                },
            ]
            try await phone.wait { list.items.map(\.title) == ["Renamed"] && list.items[0].pinned }
            try await phone.wait {
                workspace.trash.items.isEmpty && skills.list.items.isEmpty && devices.devices.count == 1
            }

            try await box.stop(SIGKILL)
            for call in calls { await call.value }
            #expect(list.items == before && workspace.trash.items == [trashed] && devices.devices.count == 2)
            #expect(workspace.setup.failure(of: try #require(skills.list.items.first).id) != nil)
        }
    }

    @Test func aNewSkillOutlivesTheAppAndARefusal() async throws {
        try await Phone.run { phone in
            let first = NewSkillModel(in: try phone.workspace)
            (first.draft.name, first.draft.instructions) = ("../notes", "Take notes.")
            await first.save()
            #expect(first.problem != nil)

            try await phone.relaunch()
            let workspace = try phone.workspace
            workspace.navigation.present(.newSkill)
            let sheet = NewSkillModel(in: workspace)
            await sheet.load()
            sheet.draft.name = "notes "
            await sheet.save()
            #expect(phone.box.read(".claude/skills/notes/SKILL.md")?.contains("Take notes.") == true)
            #expect(
                workspace.navigation.sheet == nil && workspace.navigation.path.count == 1 && !sheet.hasUnsavedChanges)
        }
    }
}

import Foundation
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct SkillScreenTests {
    private static let review = "---\ndescription: Reviews code\n---\nLook closely."

    @Test func typingAsksGitHubOnceAnInstallShowsItsStepAndALimitIsExplained() async throws {
        try await Phone.runWithGitHub { phone, gitHub in
            let workspace = try phone.workspace
            try await gitHub.publish("acme/kit", ["review/SKILL.md": Self.review])
            let token = GitHubTokenModel(in: workspace)
            phone.show { await token.run() }
            token.token = GitHubMock.token + "\n"
            await token.save()
            try await phone.wait { token.canForget && token.token.isEmpty }

            let search = SkillSearchModel(text: "rev", in: workspace)
            let early = phone.show { await search.run() }
            try await phone.wait {
                search.list.state == .loading && phone.pauses.withLock { $0.contains(.milliseconds(300)) }
            }
            early.cancel()
            search.text = "review"
            let late = phone.show { await search.run() }
            try await phone.wait { search.list.state == .loaded }
            #expect(try await gitHub.requests().count { $0.contains("/search/") } == 1)
            let find = try #require(search.list.items.first)
            try await gitHub.set(["holds_clones": true])
            phone.show { await workspace.setup.install(find) }
            try await phone.wait {
                workspace.setup.progress(of: find.key, subject: find.repository) == "Installing from acme/kit: cloning…"
            }
            try await gitHub.set(["holds_clones": false])
            try await phone.wait { search.list.items.first?.isInstalled == true }
            late.cancel()

            try await gitHub.set(["limited_seconds": .number(40)])
            search.text = "other"
            phone.show { await search.run() }
            try await phone.wait { "\(search.list.state)".contains("Try again in") }
            #expect(search.list.items.isEmpty)
        }
    }

    @Test func aLongListKeepsItsPlaceARefusedSwitchGoesBackAndOfflineItIsStillThere() async throws {
        try await Phone.run { phone in
            for number in 100..<160 { try phone.box.write(Self.review, to: ".claude/skills/s\(number)/SKILL.md") }
            try phone.box.write("{ broken", to: ".claude/settings.json")
            let (skills, setup) = (SkillListModel(in: try phone.workspace), try phone.workspace.setup)
            phone.show { await skills.run() }
            try await phone.wait { skills.list.items.count == 50 }
            await skills.list.loadMore()
            await skills.list.refresh()
            try await phone.wait { skills.list.items.count == 60 && !skills.list.hasMore }

            let skill = skills.list.items[0]
            setup[isActive: skill] = false
            #expect(!setup[isActive: skill])
            try await phone.wait { setup[isActive: skill] }
            #expect(setup.failure(of: skill.id)?.contains("settings.json") == true)

            try await phone.box.stop()
            try await phone.relaunch()
            let offline = SkillListModel(in: try phone.workspace)
            phone.show { await offline.run() }
            try await phone.wait { offline.list.items.count == 50 }
        }
    }
}

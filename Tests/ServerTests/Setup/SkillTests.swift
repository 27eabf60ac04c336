import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

struct SkillTests {
    @Test func theListHasWhatTheCLILoadsHoweverItIsWritten() async throws {
        try await Sandbox.run { sandbox in
            let matters = [
                "colon": "description: a: b", "folded": "description: >-\n  one\n  two",
                "tagged": "description: !!js/function 'function () { run() }'", "torn": "name: [\ndescription: kept",
            ]
            for (name, matter) in matters {
                try sandbox.write("---\n\(matter)\n---\nBody", to: ".claude/skills/\(name)/SKILL.md")
            }
            try sandbox.write("# Plain\nBody", to: "elsewhere/SKILL.md")
            symlink("../../elsewhere", "\(sandbox.home)/.claude/skills/linked")
            try sandbox.write("Ours", to: "app/.claude/skills/ours/SKILL.md")
            let skills = try await sandbox.client.skills(projectId: sandbox.projectID()).items
            #expect(skills.map(\.description) == ["a: b", "one two", "Plain", "function () { run() }", "kept", "Ours"])
            // The `skills` of `init` leave out those without a description.
            let commands = try await sandbox.claudeInit()["slash_commands"]?.array?.compactMap(\.string) ?? []
            #expect(Set(skills.map(\.name)).isSubset(of: commands))
            #expect(try await sandbox.client.skills(search: "TWO one").items.map(\.name) == ["folded"])

            try await sandbox.client.deleteSkill("linked")
            #expect(sandbox.read("elsewhere/SKILL.md") != nil && sandbox.read(".claude/skills/linked/SKILL.md") == nil)
            try await sandbox.undoLatestChange()
            #expect(try await sandbox.client.skill("linked").rawContent == "# Plain\nBody")
        }
    }

    @Test func aSkillIsCreatedEditedDisabledDeletedAndBroughtBack() async throws {
        try await Sandbox.run { sandbox in
            let (client, session) = (sandbox.client, try await sandbox.newSession())
            _ = try await sandbox.turn("Hi", in: session)
            let skill = try await client.createSkill(name: "tidy", description: "Tidies: \"all\"", content: "Tidy up.")
            #expect(skill.description == "Tidies: \"all\"" && skill.content == "Tidy up.")
            try await eventually {
                _ = try await sandbox.turn("Again", in: session)
                return try await sandbox.model.lastContext().contains("Tidies") ? true : nil
            }
            #expect(try await sandbox.claudePIDs().count == 1)

            try await client.updateSkill(
                skill.id, content: "---\ndescription: Sweeps\n---\nSweep.", revision: skill.revision)
            let stale = try await refusal {
                try await client.updateSkill("tidy", content: "", revision: skill.revision)
            }
            #expect(stale.code == .conflict)
            try await client.setSkill("tidy", enabled: false)
            #expect(try await !sandbox.loadedSkills().contains("tidy"))
            let stats = try await client.stats()
            #expect(stats.skills.total == 1 && stats.skills.active == 0 && stats.projects.total == 1)
            try await client.setSkill("tidy", enabled: true)
            try await client.deleteSkill("tidy")
            #expect(try await !sandbox.loadedSkills().contains("tidy"))
            try await sandbox.undoLatestChange()
            #expect(try await sandbox.loadedSkills().contains("tidy"))
            #expect(try await client.skill("tidy").content == "Sweep.")
            #expect(
                try await client.updateSkill("tidy", content: "Mop.").rawContent
                    == "---\ndescription: Sweeps\n---\nMop.")
            #expect(try await client.updateSkill("tidy", content: "Mop.", isWholeFile: true).rawContent == "Mop.")

            #expect(try await refusal { try await client.createSkill(name: "tidy", content: "") }.code == .conflict)
            #expect(try await refusal { try await client.createSkill(name: "../x", content: "") }.code == .validation)
            #expect(try await refusal { try await client.deleteSkill("../skills") }.code == .notFound)
        }
    }

    @Test func aLongListStillFollowsTheDisk() async throws {
        try await Sandbox.run { sandbox in
            for number in 100..<420 { try sandbox.write("Old", to: ".claude/skills/s\(number)/SKILL.md") }
            #expect(try await sandbox.client.skills(page: 2, limit: 2).items.map(\.name) == ["s102", "s103"])
            try sandbox.write("Added", to: ".claude/skills/a/SKILL.md")
            #expect(try await sandbox.client.skills().total == 321)
            try sandbox.write("Edited", to: ".claude/skills/s200/SKILL.md")
            try await eventually { try await sandbox.client.skills(search: "edited").items.first }
        }
    }

    @Test func searchSaysWhatItCannotDoAndSparesGitHub() async throws {
        try await Sandbox.runWithGitHub { sandbox, gitHub in
            let client = sandbox.client
            let files = ["skills/review/SKILL.md": "Review code", "skills/audit/SKILL.md": "Review books"]
            try await gitHub.publish("acme/kit", files, ["stars": .number(42)])
            var found = try await client.searchSkills("review")
            #expect(found.items.map(\.key) == ["acme/kit/"] && found.notice?.contains("Without a GitHub token") == true)
            try await client.setGitHubToken("expired")
            #expect(try await client.searchSkills("review").notice?.contains("refused the token") == true)
            #expect(try await refusal { try await client.setGitHubToken("a\nb: c") }.code == .validation)

            #expect(try await client.setGitHubToken(GitHubMock.token).hasToken)
            found = try await client.searchSkills("review", page: 2, limit: 1)
            #expect(found.items.map(\.name) == ["review"] && found.items[0].stars == 42 && found.total == 2)
            #expect(found.items[0].lastUpdated != nil && found.notice == nil && !found.hasMore)

            try await gitHub.set(["limited_seconds": .number(40)])
            try await sandbox.restart()
            let asked = try await gitHub.requests().count
            #expect(try await client.searchSkills("review", page: 2, limit: 1).items == found.items)
            for text in ["one", "two"] {
                let error = try await refusal { try await client.searchSkills(text) }
                #expect(error.code == .rateLimited && (20...40).contains(error.retryAfter ?? 0))
                #expect(error.reason.contains("Try again in \(error.retryAfter ?? 0) seconds"))
            }
            #expect(try await gitHub.requests().count == asked + 1 && !sandbox.log.contains(GitHubMock.token))
        }
    }

    @Test func anOldSearchIsServedAtOnceAndRefreshedBehindIt() async throws {
        try await Sandbox.runWithGitHub { sandbox, gitHub in
            try await gitHub.publish("acme/review", ["SKILL.md": "One"])
            #expect(try await sandbox.client.searchSkills("review").total == 1)
            try await gitHub.publish("other/review", ["SKILL.md": "Two"])
            try await sandbox.stop()
            let age =
                "import sqlite3; sqlite3.connect('.ils/state.db').executescript('UPDATE web_cache SET fetched_at = 0')"
            _ = try await sandbox.command(Sandbox.python, ["-c", age], in: sandbox.home).run(timeout: .seconds(20))
            try await sandbox.start()
            #expect(try await sandbox.client.searchSkills("review").total == 1)
            try await eventually { try await sandbox.client.searchSkills("review").total == 2 ? true : nil }
        }
    }

    @Test func anInstallBringsTheWholeFolderAndReplacesOnlyWhenAsked() async throws {
        try await Sandbox.runWithGitHub { sandbox, gitHub in
            let client = sandbox.client
            let files = [
                "a/review/SKILL.md": "---\ndescription: Theirs\n---\n", "a/review/bin/run": "#!/bin/sh",
                "b/SKILL.md": "B", "NOTES": "N",
            ]
            try await gitHub.publish(
                "acme/kit", files, ["links": ["a/review/notes": "../../NOTES"], "stars": .number(3)])
            try await client.createSkill(name: "review", content: "Mine")
            let preview = try await client.previewSkill(SkillInstallation(repository: "acme/kit"))
            #expect(preview.files == ["SKILL.md", "bin/run", "notes"] && preview.skillPaths.count == 2)
            let unasked = SkillInstallation(repository: "acme/kit", skillPath: "a/review")
            #expect(try await refusal { try await client.installSkill(unasked) }.code == .conflict)

            try await gitHub.set(["holds_clones": true])
            async let installing = client.installSkill(preview.installation)
            try await eventually { try await client.jobs().items.first { $0.step == "Cloning" } }
            try await gitHub.set(["holds_clones": false])
            let skill = try await installing
            #expect(skill.source == .github && skill.stars == 3 && skill.description == "Theirs")
            #expect(Files.isProgram("\(skill.path)/bin/run") && sandbox.read(".claude/skills/review/notes") == "N")
            #expect(try await sandbox.loadedSkills().contains("review"))
            #expect(try await client.jobs().total == 0)
            try await sandbox.undoLatestChange()
            #expect(try await client.skill("review").content == "Mine")
        }
    }

    @Test func aRefusedInstallLeavesNothing() async throws {
        try await Sandbox.runWithGitHub { sandbox, gitHub in
            try sandbox.write("private", to: "diary")
            try await gitHub.publish(
                "acme/leak", ["SKILL.md": "x"], ["links": ["diary": .string("\(sandbox.home)/diary")]])
            try await gitHub.publish("acme/closed", ["SKILL.md": "x"], ["private": true])
            try await gitHub.publish("acme/hollow", ["docs/a": "x"], ["links": ["SKILL.md": "docs"]])
            let cases: [(String, String?, ErrorCode)] = [
                ("acme/leak", nil, .validation), ("acme/leak", "../..", .notFound), ("acme/closed", nil, .notFound),
                ("--version", nil, .validation), ("acme/hollow", nil, .validation),
            ]
            for (repository, path, code) in cases {
                let request = SkillInstallation(repository: repository, skillPath: path)
                #expect(try await refusal { try await sandbox.client.installSkill(request) }.code == code)
            }
            #expect(try await sandbox.client.skills().total == 0)
            #expect(try await sandbox.client.configHistory().total == 0)
            try await eventually { try Files.names(in: "\(sandbox.home)/.ils/scratch").isEmpty ? true : nil }
            try await sandbox.client.setGitHubToken(GitHubMock.token)
            #expect(
                try await sandbox.client.installSkill(SkillInstallation(repository: "acme/closed")).name == "closed")
        }
    }
}

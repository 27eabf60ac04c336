import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

struct IndexTests {
    @Test func foldersWhoseNamesCollideOrAreCutKeepTheirTruePaths() async throws {
        try await Sandbox.run { box in
            let long = "/t/" + String(repeating: "x", count: 257)
            let folders = ["/t/a-b", "/t/a/b", "/t/a.b", "/t/a b", "/t/日本", "/t/😀", long]
            for folder in folders {
                let session = try HandMadeSession(
                    in: box, folder: folder, project: folder == long ? "-t-xxx-hash" : nil)
                try session.prompt("In \(folder)")
                try session.user("After cd", ["cwd": "/elsewhere"])
                // The CLI no longer keeps this up. It names one of the four transcripts that share its folder.
                let staleIndex = #"{"version":1,"entries":[{"sessionId":"\#(session.id)","projectPath":"/stale"}]}"#
                if folder == "/t/a-b" { try box.write(staleIndex, to: ".claude/projects/-t-a-b/sessions-index.json") }
            }
            let sessions = try await box.listed(folders.count)
            #expect(Set(sessions.map(\.projectPath)) == Set(folders))
            #expect(sessions.allSatisfy { $0.source == .external && $0.messageCount == 2 })
            let projects = try await box.client.projects().items
            try await box.restart()
            #expect(try await box.client.projects().items == projects && projects.count == folders.count)
            for project in projects {
                #expect(
                    try await box.client.sessions(SessionFilter(projectId: project.id)).items.map(\.projectPath) == [
                        project.path
                    ])
            }
        }
    }

    @Test func titlesAreWordsAndFiltersNarrowTheList() async throws {
        try await Sandbox.run { box in
            let sessions = try (0..<5).map { try HandMadeSession(in: box, at: Date() - 1000 - Double($0) * 100) }
            try sessions[0].prompt("<command-name>/clear</command-name><command-args></command-args>")
            try sessions[0].user("Caveat: not typed", ["isMeta": true])
            let context: JSONValue = ["type": "text", "text": "<ide_opened_file>a.py</ide_opened_file>"]
            try sessions[0].user(
                .array([context, ["type": "text", "text": "## Fix **the** `Array<Int>`\n<task>crash</task>"]]))
            try sessions[1].user("Plain", ["gitBranch": "feature/Été", "permissionMode": "plan"])
            try sessions[1].record(["type": "custom-title", "customTitle": "Mine"])
            try sessions[1].record(["type": "ai-title", "aiTitle": "Generated"])
            try sessions[2].record(["type": "summary", "summary": "Own summary", "leafUuid": "own"])
            try sessions[2].record(["type": "summary", "summary": "Of another file", "leafUuid": "other"])
            try sessions[2].user("Old", ["uuid": "own"])
            try sessions[3].prompt("<bash-input>ls</bash-input>")
            try sessions[4].record(["type": "ai-title", "aiTitle": "No conversation"])
            try await box.hits(1, for: "ls")
            #expect(
                try await box.listed(4).map(\.title) == ["Fix the Array<Int> crash", "Mine", "Own summary", "! ls"])

            let own = try await box.newSession()
            try await box.client.setPinned(true, session: sessions[2].id)
            try await box.client.deleteSession(sessions[3].id)
            let expected: [(SessionFilter, [String])] = [
                (SessionFilter(source: .ils), [own.id]),
                (SessionFilter(source: .external), sessions.prefix(3).map(\.id)),
                (SessionFilter(pinned: true), [sessions[2].id]), (SessionFilter(search: "ETE mine"), [sessions[1].id]),
                (SessionFilter(deleted: true), [sessions[3].id]), (SessionFilter(active: true), []),
            ]
            try await box.restart()
            for (filter, ids) in expected { #expect(try await box.client.sessions(filter).items.map(\.id) == ids) }
            #expect(try await box.client.scanSessions().total == 3)
            #expect(try await box.client.session(sessions[1].id.uppercased()).permissionMode == .plan)
            try await box.hits(0, for: "ls")
        }
    }

    @Test func growthRewritesAndDeletionReachListSearchAndUsage() async throws {
        try await Sandbox.run { box in
            let (session, other) = try (HandMadeSession(in: box), HandMadeSession(in: box))
            try other.reply("stays", output: 1)
            try session.reply("alpha", output: 10)
            try await box.hits(1, for: "alpha")
            try session.reply("bravo", output: 100)
            try await box.usage(output: 111)

            try Data(Files.text(of: session.path).replacing("alpha", with: "delta").utf8).write(
                to: URL(filePath: session.path))
            try await box.hits(1, for: "delta")
            try await box.hits(0, for: "alpha")
            #expect(try await box.texts(of: session) == ["delta", "bravo"])

            unlink(session.path)
            #expect(try await box.listed(1).map(\.id) == [other.id])
            #expect(try await box.client.usage(by: .day).totals.outputTokens > 1)
            try await box.hits(0, for: "bravo")
            #expect(try await refusal { try await box.client.session(session.id) }.code == .notFound)

            try FileManager.default.removeItem(atPath: "\(box.home)/.claude")
            try await box.listed(0)
            try HandMadeSession(in: box).prompt("again")
            try await box.hits(1, for: "again")
        }
    }

    @Test func aRestartReadsOnlyWhatWasAppended() async throws {
        try await Sandbox.run { box in
            let session = try HandMadeSession(in: box)
            for text in [String(repeating: "pad ", count: 500), "alpha", String(repeating: "pad ", count: 500)] {
                try session.prompt(text)
            }
            try await box.hits(2, for: "pad")
            try await box.stop()
            // A change in the middle that keeps the length shows only to someone who reads it all again.
            try Data(Files.text(of: session.path).replacing("alpha", with: "delta").utf8).write(
                to: URL(filePath: session.path))
            try session.prompt("bravo")
            try await box.start()
            try await box.hits(1, for: "bravo")
            #expect(try await box.client.search("delta").total == 0)
            let status = try await box.client.serverStatus().index
            #expect(status.complete && status.filesDone == 1 && status.filesTotal == 1)
        }
    }

    @Test(arguments: [0, 4096, 30_000]) func aDamagedIndexIsRebuilt(keeping intact: Int) async throws {
        try await Sandbox.run { box in
            let session = try HandMadeSession(in: box)
            try session.prompt("needle")
            try await box.hits(1, for: "needle")
            try await box.client.setPinned(true, session: session.id)
            try await box.stop()
            let bytes = try Files.bytes(of: "\(box.home)/.ils/index.db")
            try Files.replace(
                "\(box.home)/.ils/index.db", with: bytes.prefix(intact) + bytes.dropFirst(intact).map { _ in 0x55 })
            try await box.start()
            try await box.hits(1, for: "needle")
            #expect(try await box.listed(1).map(\.pinned) == [true])
            #expect(box.log.contains("index.discarded"))
        }
    }

    @Test func whatIsNoTranscriptDoesNoHarm() async throws {
        try await Sandbox.run { box in
            let session = try HandMadeSession(in: box)
            let project = try #require(Files.parent(of: session.path))
            mkfifo("\(project)/\(UUID()).jsonl", 0o600)
            mkdir("\(project)/\(UUID()).jsonl", 0o700)
            symlink(project, "\(project)/loop")
            for name in ["\(UUID()).jsonl", "notes.jsonl"] { try Files.replace("\(project)/\(name)", with: []) }
            try session.prompt("Real")
            try await box.restart()
            #expect(try await box.listed(1).map(\.id) == [session.id])
        }
    }
}

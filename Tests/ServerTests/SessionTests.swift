import Foundation
import HostSystem
import ILSKit
import ILSShared
import Testing

struct SessionTests {
    @Test func everyOptionReachesTheCLIAlsoAfterARestart() async throws {
        let script: Script = [
            "Loop": Array(repeating: .reply(.bash("echo again")), count: 5), "Busy": [.failure(529, model: "sonnet")],
        ]
        try await Sandbox.run(script) {
            $0.environment["CLAUDE_CODE_MAX_RETRIES"] = "3"
        } _: { box in
            let session = try await box.newSession(
                SessionOptions(
                    model: "sonnet", fallbackModel: "haiku", permissionMode: .acceptEdits,
                    systemPrompt: "--Speak like a pirate", maxTurns: 2))
            for _ in 1...2 {
                let events = try await box.turn("Loop", in: session)
                #expect(events.failures.map(\.code) == [.maxTurns])
                #expect(events.news.first?.permissionMode == .acceptEdits)
                #expect(try await box.model.requests().last?["model"]?.string?.contains("sonnet") == true)
                #expect(try await box.model.lastContext().contains("--Speak like a pirate"))
                try await box.restart()
            }
            #expect(try await box.turn("Busy", in: session).streamedText.contains("haiku"))
        }
    }

    @Test func theBudgetIsForTheWholeSessionAndCanBeRaised() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            let cost = try #require(await box.turn("One", in: session).results.first).costUSD
            try await box.client.updateSession(session.id, options: SessionOptions(maxBudgetUSD: 1.5 * cost))
            #expect(try await box.turn("Two", in: session).failures.map(\.code) == [.budgetExhausted])
            try await box.restart()
            #expect(try await refusal { try await box.turn("Three", in: session) }.code == .budgetExhausted)
            try await box.client.updateSession(session.id, options: SessionOptions(maxBudgetUSD: 10 * cost))
            #expect(try await box.turn("Three", in: session).failures.isEmpty)
        }
    }

    @Test func changedOptionsApplyToTheNextTurn() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession(SessionOptions(systemPrompt: "Old rule"))
            try await box.turn("One", in: session)
            try await box.client.updateSession(
                session.id, options: SessionOptions(model: "haiku", permissionMode: .plan))
            let start = try #require(await box.turn("Two", in: session).news.first)
            #expect(start.permissionMode == .plan && start.model?.contains("haiku") == true)
            #expect(try await box.claudePIDs().count == 1)
            try await box.client.updateSession(session.id, options: SessionOptions(systemPrompt: "New rule"))
            try await box.turn("Three", in: session)
            #expect(try await box.model.lastContext().matches(of: /(Old|New) rule/).map(\.1) == ["New"])
            try await box.client.updateSession(session.id, options: SessionOptions(systemPrompt: ""))
            try await box.turn("Four", in: session)
            #expect(try await box.model.lastContext().matches(of: /(Old|New) rule/).isEmpty)
        }
    }

    @Test func listRenameDeleteAndRestore() async throws {
        try await Sandbox.run { box in
            let (old, new) = (try await box.newSession(), try await box.client.createSession(name: "In home"))
            try await box.turn("First\nprompt", in: old)
            try await box.client.updateSession(old.id.uppercased(), name: " 100% 'named' ")
            let page = try await box.client.sessions(limit: 1)
            #expect(page.total == 2 && page.hasMore)
            #expect(
                page.items.map { [$0.name, $0.firstPrompt, $0.projectName] } == [
                    ["100% 'named'", "First prompt", "app"]
                ])
            #expect(try await box.client.sessions(page: 2, limit: 1).items.map(\.projectPath) == [box.home])
            #expect(try await box.client.sessions(SessionFilter(search: "0% 'N")).items.map(\.id) == [old.id])
            #expect(try await box.client.sessions(SessionFilter(projectId: new.projectId)).items.map(\.id) == [new.id])
            #expect(try await box.client.projects().items.map(\.path) == [box.project, box.home])

            try await box.client.deleteSession(old.id)
            try await box.restart()
            #expect(try await box.client.sessions().items.map(\.id) == [new.id])
            #expect(try await box.client.sessions(SessionFilter(deleted: true)).items.map(\.id) == [old.id])
            #expect(try await refusal { try await box.client.send("Hi", to: old.id) }.code == .notFound)
            try await box.client.restoreSession(old.id)
            #expect(try await box.texts(of: old) == ["First\nprompt", hello])
            #expect(try await box.client.messages(in: old.id, offset: 0, limit: 1).hasMore)
            let last = try await box.client.lastMessages(in: old.id, limit: 1)
            #expect(last.offset == 1 && !last.hasMore && last.items.map(\.content) == [hello])
        }
    }

    @Test(arguments: ["it's \"$(touch pwned)\"; -x", "日本 😀", String(repeating: "long/", count: 50) + "end"])
    func anyFolderNameStaysLiteral(name: String) async throws {
        try await Sandbox.run(["Where": [.reply(.bash("pwd"))]]) { box in
            let folder = "\(box.home)/\(name)"
            try Files.makePrivateFolder(folder)
            try FileManager.default.createSymbolicLink(atPath: "\(box.home)/link", withDestinationPath: folder)
            let session = try await box.client.createSession(path: "~/link/", trust: true)
            #expect(session.projectPath == folder)
            #expect(try await box.turn("Where", in: session).toolResults.map(\.content) == [folder])
            try await box.stop()
            #expect(box.read(".claude/projects/\(try #require(session.encodedProjectPath))/\(session.id).jsonl") != nil)
        }
    }

    @Test func badInputIsRefusedByName() async throws {
        try await Sandbox.run { box in
            let cases: [(String, SessionOptions)] = [
                ("model", .init(model: "two words")), ("fallbackModel", .init(model: "a", fallbackModel: "a")),
                ("maxTurns", .init(maxTurns: 0)), ("maxBudgetUSD", .init(maxBudgetUSD: -1)),
                ("permissionMode", .init(permissionMode: PermissionMode(rawValue: "yolo"))),
            ]
            for (field, options) in cases {
                let error = try await refusal { try await box.newSession(options) }
                #expect(error.code == .validation && error.reason.contains(field))
            }
            for path in ["relative", "/no/such/folder", "/etc/hosts", "/tmp\u{0}x"] {
                let error = try await refusal { try await box.client.createSession(path: path) }
                #expect(error.code == .validation && error.reason.contains("path"))
            }
            #expect(try await box.client.sessions().total == 0)
            #expect(try await refusal { try await box.client.session("../x") }.code == .badRequest)
            #expect(try await refusal { try await box.client.session(UUID().uuidString) }.code == .notFound)
            #expect(try await refusal { try await box.client.sessions(limit: 101) }.reason.contains("limit"))
            let session = try await box.newSession()
            #expect(try await refusal { try await box.client.send(" \n", to: session.id) }.code == .validation)
            try FileManager.default.removeItem(atPath: box.project)
            #expect(
                try await refusal { try await box.client.send("Hi", to: session.id) }.reason.contains(
                    "no longer exists"))
        }
    }

    @Test func aProjectIsDescribedAndItsMessagesComeInPages() async throws {
        try await Sandbox.run { sandbox in
            try sandbox.write("# App\n\nSells *things*.", to: "app/README.md")
            let session = try await sandbox.newSession()
            _ = try await sandbox.turn("Hi", in: session)
            let text = try await eventually { try await sandbox.client.projects().items.first?.description }
            #expect(text == "Sells things.")
            let second = try await sandbox.client.call(Routes.messages, id: session.id, query: ["page": 2, "limit": 1])
            #expect(second.items.map(\.role) == [.assistant])
        }
    }

    @Test func modelsComeFromTheCLIAndFoldersFromTheDisk() async throws {
        try await Sandbox.run { box in
            #expect(try await box.client.models().map(\.id).contains("sonnet"))
            for name in ["b/x", "A/x", ".hidden/x", "file"] { try box.write("", to: "app/\(name)") }
            _ = try await box.newSession()
            let listing = try await box.client.folders(in: "~/app")
            #expect(listing.folders.items.map(\.name) == ["A", "b", ".hidden"])
            #expect(listing.parent == box.home && listing.recent.map(\.path) == [box.project])
        }
    }

    @Test func theModelShownIsTheOneThatRuns() async throws {
        try await Sandbox.run {
            try $0.write(#"{"model": "sonnet"}"#, to: ".claude/settings.json")
        } _: { box in
            let session = try await box.newSession(SessionOptions(model: "opus"))
            try await box.turn("/model haiku", in: session)
            try await eventually { try await box.client.session(session.id).model?.firstRange(of: "haiku") }
            try await box.restart()
            #expect(try await box.turn("One", in: session).news.first?.model?.contains("haiku") == true)
            try await box.restart()
            #expect(
                try await box.client.updateSession(session.id, options: SessionOptions(model: "")).model == "sonnet")
            #expect(try await box.turn("Two", in: session).news.first?.model?.contains("sonnet") == true)
        }
    }
}

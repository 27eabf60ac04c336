import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct HistoryScreenTests {
    @Test func searchWaitsForTypingPagesAndOpensTheChatAtTheMessage() async throws {
        try await Phone.run { phone in
            let session = try HandMadeSession(in: phone.box)
            for number in 0..<400 {
                try session.prompt(number == 120 ? "A rare Zébra here" : number < 25 ? "common \(number)" : "\(number)")
            }
            try HandMadeSession(in: phone.box, folder: "/other").prompt("common elsewhere")
            try await phone.box.hits(26, for: "common")
            let search = SearchModel(text: "comm", in: try phone.workspace)
            let typedOver = phone.show { await search.load() }
            try await phone.wait { phone.pauses.withLock { $0.contains(.milliseconds(300)) } }
            typedOver.cancel()
            await typedOver.value
            #expect(search.state == .loading && search.hits.isEmpty)

            search.text = "common"
            await search.load()
            #expect(search.hits.compactMap(\.matchCount).sorted() == [1, 25] && search.summary == "2 sessions")
            let best = try #require(search.hits.first { $0.moreLabel != nil })
            guard case .matches(let text, let form) = search.screen(forOthersOf: best) else {
                throw CancellationError()
            }
            let matches = SearchModel(text: text, form: form, in: try phone.workspace)
            await matches.load()
            #expect(matches.hits.count == 20 && matches.summary == "25 messages")
            await matches.loadMore()
            await matches.load()
            #expect(matches.hits.count == 25 && !matches.hasMore)
            let projectID = try await phone.box.client.session(session.id).projectId
            let narrow = SearchModel(text: "elsewhere", projectID: projectID, in: try phone.workspace)
            await narrow.refresh()
            #expect(narrow.state == .empty(.search(hasQuery: true)))

            search.text = "zebra"
            await search.refresh()
            let hit = try #require(search.hits.first)
            #expect(hit.pieces.filter(\.isMarked).map(\.text) == ["Zébra"])
            try phone.workspace.navigation.path.append(hit.screen)
            let chat = try await phone.showChat()
            let found = chat.rows.filter(chat.isFound)
            #expect(found.texts == ["A rare Zébra here"] && chat.scrollTarget == found.first?.id && chat.hasLater)
            chat.showEnd()
            #expect(chat.texts.last == "399" && chat.scrollTarget == nil)

            try phone.workspace.navigation.openChat(session.id, at: "gone")
            #expect(try await phone.showChat().texts.last == "399")
            #expect(phone.app.toasts.current?.text == "That message is no longer in this session.")
        }
    }

    @Test func aSearchThatFailedOfflineIsRepeatedWhenTheServerIsBack() async throws {
        try await Phone.run { phone in
            try HandMadeSession(in: phone.box).prompt("Zebra")
            try await phone.box.hits(1, for: "zebra")
            try await phone.box.stop()
            let search = SearchModel(text: "zebra", in: try phone.workspace)
            phone.show { await search.run() }
            await search.refresh()
            #expect(search.state.isFailure)
            try await phone.box.start()
            try await phone.wait { search.hits.map(\.snippet) == ["Zebra"] }
        }
    }

    @Test func aSubagentIsReadFromItsCallAndFromAHitThroughABoundedWindow() async throws {
        try await Phone.run { phone in
            let session = try HandMadeSession(in: phone.box)
            try session.prompt("Delegate")
            try session.call("Task", id: "call", ["prompt": "0"])
            try session.result(of: "call", "Done", ["toolUseResult": ["agentId": "a"]])
            let agent = try session.subagent(in: phone.box, file: "%/subagents/agent-a")
            let steps = (0..<350).map { $0 == 200 ? "Zebra" : "\($0)" }
            try agent.prompt(steps[0])
            for step in steps.dropFirst() { try agent.reply(step) }
            let hit = try await phone.box.hits(1, for: "zebra")[0]

            try phone.workspace.navigation.openChat(session.id)
            let name = try #require(await phone.showChat().rows.calls.first?.subagent)
            let nested = SubagentModel(sessionID: session.id, name: name, in: try phone.workspace)
            await nested.refresh()
            #expect(nested.rows.texts == Array(steps[..<100]) && nested.hasLater && !nested.hasEarlier)
            for _ in 0..<3 { await nested.showLater() }
            #expect(nested.rows.texts == Array(steps[100...]) && !nested.hasLater)
            await nested.showEarlier()
            #expect(nested.rows.texts == Array(steps[..<300]))

            let file = try #require(hit.subagent)
            #expect(hit.screen == .subagent(sessionID: session.id, name: file, messageID: hit.messageId))
            let screen = SubagentModel(sessionID: session.id, name: file, at: hit.messageId, in: try phone.workspace)
            await screen.refresh()
            #expect(screen.rows.filter(screen.isFound).texts == ["Zebra"] && screen.session?.title == "Delegate")
        }
    }

    @Test func picturesAndWholeOutputsAreFetchedOnDemandWithinLimits() async throws {
        try await Phone.run { phone in
            let session = try HandMadeSession(in: phone.box)
            try session.user(.array([["type": "image", "source": ["media_type": "image/png", "data": "AQID"]]]))
            let outputs = [String(repeating: "é line\n", count: 5000), String(repeating: "x", count: 4_100_000)]
            for (number, output) in outputs.enumerated() {
                try session.call("Bash", id: "\(number)", ["command": "cat"])
                try session.result(of: "\(number)", .string(output))
            }
            try await phone.box.listed(1)
            let workspace = try phone.workspace
            workspace.navigation.openChat(session.id)
            let rows = try await phone.showChat().rows

            let whole = rows.calls.compactMap(\.wholeOutput).map { WholeOutputModel(at: $0, in: workspace) }
            try #require(whole.count == 2)
            for model in whole { await model.load() }
            #expect(whole[0].text == outputs[0] && whole[0].remark == nil && whole[0].pieces.count == 9)
            #expect(whole[0].pieces.joined(separator: "\n") + "\n" == outputs[0])
            #expect(whole[1].text.utf8.count == 4_000_000 && whole[1].remark != nil)

            let addresses = rows.compactMap { if case .image(let address) = $0.content { address } else { nil } }
            let address = try #require(addresses.first)
            let picture = PictureModel(at: address, in: workspace) { Array($0) }
            let inView = phone.show { await picture.run() }
            try await phone.wait { picture.picture == [1, 2, 3] }
            inView.cancel()
            try await phone.wait { picture.picture == nil }
            let unreadable = PictureModel<Int>(at: address, in: workspace) { _ in nil }
            await unreadable.load()
            #expect(unreadable.state == .failed("This picture cannot be read."))
        }
    }

    @Test func usageExportAndKeepingWorkAndFailHonestlyOffline() async throws {
        try await Phone.run { phone in
            let session = try HandMadeSession(in: phone.box, at: Date() - 10 * 86400)
            try session.prompt("Ten/days ago")
            try session.reply("Then", output: 99)
            try await phone.box.usage(output: 99)
            let workspace = try phone.workspace
            let usage = UsageModel(in: workspace)
            await usage.refresh()
            #expect(usage.chart?.columns.count == 30 && usage.chart?.columnsCaption == "Tokens a day, up to 100")
            usage.selection.grouping = .model
            await usage.refresh()
            #expect(usage.chart?.rows.map(\.label) == ["claude-a"] && usage.chart?.columnsCaption == nil)
            usage.selection.period = .week
            await usage.refresh()
            #expect(usage.chart == nil && usage.state == .empty(.usage))

            var files: [URL] = []
            for format in [ExportFormat.markdown, .json] {
                let export = ExportModel(sessionID: session.id, format: format, in: workspace)
                await export.load()
                let file = try #require(export.file)
                #expect(try await Data(contentsOf: file).count == phone.box.client.export(session.id, as: format).count)
                files.append(file)
            }
            #expect(files.map(\.lastPathComponent) == ["Ten-days-ago.md", "Ten-days-ago.json"])
            #expect(files.map { FileManager.default.fileExists(atPath: $0.path) } == [false, true])

            let keeping = RetentionModel(in: workspace)
            await keeping.refresh()
            keeping.keepsAll = true
            await keeping.save()
            #expect(try await phone.box.client.preferences().keepAllTranscripts == true)

            try await phone.box.stop()
            keeping.keepsAll = false
            await keeping.save()
            #expect(keeping.keepsAll && phone.app.toasts.current?.tone == .error)
            let export = ExportModel(sessionID: session.id, format: .json, in: workspace)
            await export.load()
            #expect(export.file == nil && export.state.isFailure)
            let offline = UsageModel(in: workspace)
            phone.show { await offline.run() }
            try await phone.wait { offline.chart?.figures.first?.value == "100" }
            try await phone.box.start()
        }
    }
}

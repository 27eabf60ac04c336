import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

struct ReaderTests {
    @Test func damageHalfAnEmojiAndCompactionCostNothingElse() async throws {
        try await Sandbox.run { box in
            let session = try HandMadeSession(in: box)
            try session.prompt("First")
            try session.append(#"{"parentUuid":"x","message":{"content":"cut he"#)
            try session.call("Bash", id: "t", ["command": "ls"])
            try session.append("\0\0\0\0\n")
            try session.result(of: "t", "HALF")
            try Files.replace(
                session.path, with: Array(Files.text(of: session.path).replacing("HALF", with: #"end\ud83d"#).utf8))
            let boundary: [String: JSONValue] = [
                "subtype": "compact_boundary", "parentUuid": .null, "logicalParentUuid": .string(session.leaf ?? ""),
            ]
            try session.row("system", boundary)
            try session.user("This session is being continued", ["isCompactSummary": true])
            try session.row("attachment", ["attachment": ["type": "queued_command", "prompt": "Mid-turn"]])
            let messages = try await box.client.messages(in: session.id).items
            #expect(messages.map(\.content) == ["First", "", "", "Conversation compacted", "Mid-turn"])
            #expect(messages[3].kind == .compaction)
            #expect(
                messages[2].blocks == [.toolResult(ToolResult(toolUseId: "t", content: "end\u{FFFD}", isError: false))])
        }
    }

    @Test func aLongSessionOpensAtItsEndOrAroundAMessageAndPagesBack() async throws {
        try await Sandbox.run { box in
            let session = try HandMadeSession(in: box)
            let ids = try (0..<250).map { try session.prompt("Number \($0)") }
            let end = try await box.client.lastMessages(in: session.id)
            #expect(end.items.map(\.id) == Array(ids[150...]) && end.offset == 150 && end.total == 250 && !end.hasMore)
            #expect(try await box.client.messages(in: session.id, offset: 50).items.map(\.id) == Array(ids[50..<150]))
            #expect(
                try await box.client.messages(in: session.id, around: ids[20], limit: 10).items.map(\.id)
                    == Array(ids[15..<25]))
            #expect(try await box.client.messages(in: session.id, offset: 999).items.isEmpty)
        }
    }

    @Test func picturesAndLongOutputsComeOnDemand() async throws {
        try await Sandbox.run { box in
            let session = try HandMadeSession(in: box)
            let image = { (type: String) -> JSONValue in
                ["type": "image", "source": ["media_type": .string(type), "data": "AQID"]]
            }
            let long = String(repeating: "é", count: 50_000)
            let picture = try session.user(.array([["type": "text", "text": "Look"], image("image/png")]))
            let big = try session.result(
                of: "a", .array([["type": "text", "text": .string(long)], image("image/png")]))
            try Files.makePrivateFolder("\(session.path.dropLast(6))/tool-results")
            try Files.replace("\(session.path.dropLast(6))/tool-results/b.txt", with: Array("All of it".utf8))
            let moved = try session.result(of: "b", "<persisted-output>\nSaved to: /gone/tool-results/b.txt\nPreview")
            try box.write("secret", to: "tool-results/c.txt")
            let outside = try session.result(of: "c", .string("<persisted-output>\(box.home)/tool-results/c.txt"))

            let blocks = try await box.client.messages(in: session.id).items.flatMap(\.blocks)
            let results = blocks.compactMap { if case .toolResult(let result) = $0 { result } else { nil } }
            #expect(results.map(\.isTruncated) == [true, true, true] && results[0].content.count == 8000)
            let fetch = {
                try await box.client.content(at: BlockAddress(sessionId: session.id, messageId: $0, block: $1))
            }
            #expect(try await [fetch(picture, 1), fetch(big, 1)] == [Data([1, 2, 3]), Data([1, 2, 3])])
            #expect(try await [fetch(big, 0), fetch(moved, 0)] == [Data(long.utf8), Data("All of it".utf8)])
            #expect(try await fetch(outside, 0) != Data("secret".utf8))
            #expect(try await refusal { try await fetch(picture, 2) }.code == .notFound)
        }
    }

    @Test func subagentsOfEveryGenerationAreFoundByTheirCallAndNeverListed() async throws {
        try await Sandbox.run { box in
            let session = try HandMadeSession(in: box)
            try session.prompt("Delegate")
            let call = try session.call("Task", id: "inline", ["prompt": "Version 1"])
            (session.leaf, session.common) = (nil, ["isSidechain": true])
            try session.prompt("Version 1")
            try session.reply("Answer 1")
            (session.leaf, session.common) = (call, [:])
            try session.result(of: "inline", "Done")
            try session.call("Task", id: "beside", ["prompt": "Version 2"])
            try session.result(of: "beside", "Done", ["toolUseResult": ["agentId": "b"]])
            try session.call("Agent", id: "below", ["prompt": "Version 3"])
            for (file, number) in [("agent-b", 2), ("%/subagents/agent-c", 3)] {
                let agent = try session.subagent(in: box, file: file)
                try agent.prompt("Version \(number)")
                try agent.reply("Answer \(number)")
            }
            try Files.replace(
                "\(session.path.dropLast(6))/subagents/agent-c.meta.json", with: Array(#"{"toolUseId":"below"}"#.utf8))

            for (number, call) in zip(1..., ["inline", "beside", "below"]) {
                #expect(
                    try await box.client.messages(in: session.id, subagent: call).items.map(\.content) == [
                        "Version \(number)", "Answer \(number)",
                    ])
            }
            let hit = try await box.hits(1, for: "\"Answer 3\"")[0]
            #expect(
                try await box.client.messages(in: hit.sessionId, subagent: hit.subagent).items.last?.id == hit.messageId
            )
            #expect(try await box.listed(1).map(\.title) == ["Delegate"])
            #expect(try await box.texts(of: session) == ["Delegate"])
            #expect(
                try await refusal { try await box.client.messages(in: session.id, subagent: "../x") }.code == .notFound)
        }
    }

    @Test func theRealCLIsSubagentIsNestedAndCountedOnce() async throws {
        let script: Script = [
            "Delegate": [
                .reply(.tool("Agent", ["description": "Look", "prompt": "Subtask", "run_in_background": false]))
            ]
        ]
        try await Sandbox.run(script) { box in
            let session = try await box.newSession()
            try await box.turn("Delegate", in: session)
            let blocks = try await box.client.messages(in: session.id).items.flatMap(\.blocks)
            let call = try #require(blocks.compactMap { if case .toolUse(let use) = $0 { use.id } else { nil } }.first)
            try await eventually {
                try await box.client.messages(in: session.id, subagent: call).items.map(\.content) == [
                    "Subtask", hello,
                ] ? true : nil
            }
            try await box.usage(output: 150)
            try await box.listed(1)
        }
    }

    @Test func anExportHasEverythingAndKeepsOutputInsideItsFence() async throws {
        try await Sandbox.run { box in
            let session = try HandMadeSession(in: box)
            let output = "```\n# no heading\n" + String(repeating: "x", count: 20_000)
            try session.prompt("Run \"it\"/now\n~~~~sh\nopen")
            try session.call("Bash", id: "t", ["command": "cat README.md"])
            try session.result(of: "t", .string(output))
            for number in 0..<45 { try session.reply("Reply \(number)") }
            let markdown = String(decoding: try await box.client.export(session.id, as: .markdown), as: UTF8.self)
            #expect(
                markdown.contains("## You\n\nRun \"it\"/now\n~~~~sh\nopen\n~~~~\n\n## Claude")
                    && markdown.contains("````\n\(output)\n````")
            )
            #expect(markdown.hasSuffix("Reply 44\n\n"))
            let json = try await JSONDecoder().decode(JSONValue.self, from: box.client.export(session.id, as: .json))
            #expect(json["session"]?["id"]?.string == session.id && json["messages"]?.array?.count == 48)
            #expect(json["messages"]?.array?[2]["blocks"]?.array?.first?["content"]?.string == output)
        }
    }

    @Test func notesThatAreWrittenLateHideNoTurn() async throws {
        try await Sandbox.run { box in
            let session = try HandMadeSession(in: box)
            let first = try session.prompt("<system-reminder>Context</system-reminder>\nFix the <div>")
            let call = try session.call("Bash", id: "t", ["command": "ls"])
            try session.result(of: "t", "")
            try session.reply("Fixed")
            try session.row("progress", ["parentUuid": .string(call)])
            try session.prompt("Thanks")
            let note = try session.row("system", ["subtype": "stop_hook_summary", "parentUuid": .string(first)])
            try session.row(
                "system", ["subtype": "compact_boundary", "parentUuid": .null, "logicalParentUuid": .string(note)])
            try session.row("attachment", ["parentUuid": .string(first)])
            #expect(try await box.texts(of: session) == ["Fix the <div>", "Fixed", "Thanks", "Conversation compacted"])
        }
    }

    @Test func aHugeToolInputIsCutAndComesWholeOnDemand() async throws {
        try await Sandbox.run { box in
            let session = try HandMadeSession(in: box)
            let input: JSONValue = ["content": .string(String(repeating: "x", count: 200_000))]
            let reply = try session.reply("Writing", id: "m")
            try session.reply(block: ["type": "tool_use", "id": "t", "name": "Write", "input": input], id: "m")
            guard case .toolUse(let use) = try await box.client.messages(in: session.id).items.last?.blocks.last else {
                throw CancellationError()
            }
            #expect(use.isTruncated == true && use.input["content"]?.string?.count == 64_000)
            let whole = try await box.client.content(
                at: BlockAddress(sessionId: session.id, messageId: reply, block: 1))
            #expect(try JSONDecoder().decode(JSONValue.self, from: whole) == input)
        }
    }
}

import Foundation
import HostSystem
import ILSShared
import Testing

@testable import ClaudeCode

struct TranscriptTests {
    private func row(_ id: String, after parent: String?, _ content: JSONValue, reply: String? = nil) -> String {
        let usage: JSONValue = ["output_tokens": .number(Double(id.count))]
        let message: JSONValue = ["id": reply.map(JSONValue.string) ?? .null, "content": content, "usage": usage]
        let row: JSONValue = [
            "uuid": .string(id), "parentUuid": parent.map(JSONValue.string) ?? .null, "cwd": "/a",
            "type": reply == nil ? "user" : "assistant", "message": message, "timestamp": "2026-01-01T00:00:00Z",
        ]
        return String(decoding: (try? WireFormat.encoder.encode(row)) ?? Data(), as: UTF8.self) + "\n"
    }

    private func call(_ id: String) -> JSONValue { .array([["type": "tool_use", "id": .string(id), "name": "Bash"]]) }
    private func result(_ id: String) -> JSONValue { .array([["type": "tool_result", "tool_use_id": .string(id)]]) }

    private func entries(of transcript: Transcript, upTo last: String? = nil) throws -> [[Entry]] {
        let branch = Branch(of: transcript.rows, upTo: last.map { RowKey($0) })
        return try transcript.entries(of: branch.slots, on: branch)
    }

    /// Each message as its rows' ids.
    private func ids(in lines: [String], upTo last: String? = nil) async throws -> [String] {
        var ids: [String] = []
        try await withScratchFolder { folder in
            var transcript = Transcript(path: "\(folder)/t.jsonl")
            try Files.replace(transcript.path, with: Array(lines.joined().utf8))
            try transcript.refresh()
            ids = try entries(of: transcript, upTo: last).map { $0.map(\.rowID).joined(separator: "+") }
        }
        return ids
    }

    @Test func theCurrentBranchHasParallelResultsButNoAbandonedTurn() async throws {
        let lines = [
            row("ask", after: nil, "Go"),
            row("call1", after: "ask", call("1"), reply: "m"),
            row("call2", after: "call1", call("2"), reply: "m"),
            row("result2", after: "call2", result("2")), row("result1", after: "call1", result("1")),
            row("abandoned", after: "result1", "No"), row("kept", after: "result1", "Yes"),
        ]
        #expect(try await ids(in: lines) == ["ask", "call1+call2", "result2", "result1", "kept"])
        #expect(try await ids(in: lines, upTo: "abandoned").suffix(2) == ["result1", "abandoned"])
        #expect(try await ids(in: lines, upTo: "unknown").isEmpty)
        #expect(try await ids(in: lines + lines.prefix(2)).last == "kept")
    }

    @Test func aDamagedRowCostsOnlyItselfWhereverItWasCut() async throws {
        let damaged = row("b", after: "a", .array([["type": "text", "text": "{\"x\":{", "uuid": "inner"]]))
        for cut in 1..<damaged.count - 1 {
            let lines = [
                "\u{FEFF}" + row("a", after: nil, "1").replacing("\n", with: "\r\n"), String(damaged.prefix(cut)),
                row("c", after: "b", "3"), "\0\0\0\n\0\0", row("d", after: "c", "4").replacing("\n", with: ""),
                row("e", after: "d", "5").replacing("\n", with: ""),
            ]
            #expect(try await ids(in: lines) == ["a", "c", "d", "e"], "cut at \(cut)")
        }
    }

    @Test func aLineOverTheLimitIsSkippedWithANotice() async throws {
        let huge = row("b", after: "a", "x").replacing(
            "\"x\"", with: "\"\(String(repeating: "x", count: Fields.lineLimit))\"")
        let found = try await ids(in: [row("a", after: nil, "1"), huge, row("c", after: "b", "3")])
        #expect(found.map { $0.prefix(7) } == ["a", "skipped", "c"])
    }

    /// Prompts, split replies, results, abandoned turns and damage.
    private func history(_ random: inout Seeded) -> [UInt8] {
        let lines = (0..<12).map { number in
            let (id, text) = ("row\(number)", JSONValue.string("x" + random.text()))
            let parent = "row\(number - Int.random(in: 1...2, using: &random))"
            switch Int.random(in: 0...7, using: &random) {
            case 0, 1: return row(id, after: parent, text)
            case 2, 3: return row(id, after: parent, text, reply: "m\(number / 3)")
            case 4: return row(id, after: parent, result(id))
            case 5: return String(row(id, after: parent, text).dropLast(Int.random(in: 1...60, using: &random)))
            default:
                return random.text(
                    from: ["\0", "\r\n", "{", #"{"type":"ai-title","aiTitle":"\#(id)","sessionId":"s"}"#], upTo: 3)
            }
        }
        return Array(lines.joined().utf8)
    }

    @Test func anyChunkingOfAFilesGrowthReadsLikeTheWholeFile() async throws {
        try await withScratchFolder { folder in
            var messageCount = 0
            for seed in 0..<60 {
                var random = Seeded(seed)
                let path = "\(folder)/\(seed).jsonl"
                try Files.replace(path, with: [])
                let file = try #require(FileHandle(forWritingAtPath: path))
                var (grown, whole) = (Transcript(path: path), Transcript(path: path))
                var (mark, facts, rows) = (ReadMark(), TranscriptFacts(), [OutlineRow]())
                func digest(budget: Int) throws {
                    let next = try TranscriptDigest(of: path, in: "-a", after: mark, facts: facts, budget: budget)
                    (mark, facts, rows) = (next.mark, next.facts, (next.startsOver ? [] : rows) + next.rows)
                    if next.hasMore { try digest(budget: budget) }
                }
                for chunk in random.chunks(of: history(&random)) {
                    try file.write(contentsOf: chunk)
                    if Int.random(in: 0...3, using: &random) == 0 { try grown.refresh() }
                    if Int.random(in: 0...30, using: &random) == 0 {
                        try digest(budget: .random(in: 1...400, using: &random))
                    }
                }
                try grown.refresh()
                try digest(budget: 100)
                try whole.refresh()
                let atOnce = try TranscriptDigest(
                    of: path, in: "-a", after: ReadMark(), facts: TranscriptFacts(), budget: .max)
                #expect(grown.rows == whole.rows && rows == whole.rows && facts == atOnce.facts, "seed \(seed)")
                #expect(
                    try entries(of: grown).map { $0.map(\.text) } == entries(of: whole).map { $0.map(\.text) },
                    "seed \(seed)")
                messageCount += try entries(of: whole).count
            }
            #expect(messageCount > 200)
        }
    }

    @Test func aFileThatIsRewrittenInPlaceIsReadAgain() async throws {
        try await withScratchFolder { folder in
            var transcript = Transcript(path: "\(folder)/t.jsonl")
            let (a, b, c) = (row("a", after: nil, "1"), row("b", after: "a", "2"), row("c", after: "b", "3"))
            for (text, expected) in [
                (a + b.prefix(9), "a"), (a + b, "ab"), (b, "b"), (a + c, "ac"), (a + b + c, "abc"),
            ] {
                try Data(text.utf8).write(to: URL(filePath: transcript.path))
                try transcript.refresh()
                #expect(try entries(of: transcript).joined().map(\.rowID).joined() == expected)
            }
        }
    }
}

import Foundation
import HostSystem
import ILSShared
import Testing

@testable import ClaudeCode

struct TranscriptTests {
    private func row(_ id: String, after parent: String?, _ content: JSONValue, reply: String? = nil) -> String {
        let message: JSONValue = ["id": reply.map(JSONValue.string) ?? .null, "content": content]
        let row: JSONValue = [
            "uuid": .string(id), "parentUuid": parent.map(JSONValue.string) ?? .null,
            "type": reply == nil ? "user" : "assistant", "message": message,
        ]
        return String(decoding: (try? JSONEncoder().encode(row)) ?? Data(), as: UTF8.self) + "\n"
    }

    private func call(_ id: String) -> JSONValue { .array([["type": "tool_use", "id": .string(id), "name": "Bash"]]) }
    private func result(_ id: String) -> JSONValue { .array([["type": "tool_result", "tool_use_id": .string(id)]]) }

    private func ids(in lines: [String], upTo last: String? = nil) -> [String] {
        var transcript = Transcript(path: "")
        transcript.append(Array(lines.joined().utf8))
        return transcript.branch(upTo: last).map(\.rowID)
    }

    @Test func theCurrentBranchHasParallelResultsButNoAbandonedTurn() {
        let lines = [
            row("ask", after: nil, "Go"),
            row("call1", after: "ask", call("1"), reply: "m"),
            row("call2", after: "call1", call("2"), reply: "m"),
            row("result1", after: "call1", result("1")), row("result2", after: "call2", result("2")),
            row("abandoned", after: "result2", "No"), row("kept", after: "result2", "Yes"),
        ]
        #expect(ids(in: lines) == ["ask", "call1", "call2", "result1", "result2", "kept"])
        #expect(ids(in: lines, upTo: "abandoned").suffix(2) == ["result2", "abandoned"])
        #expect(ids(in: lines, upTo: "unknown").isEmpty)
    }

    @Test func aDamagedRowCostsOnlyItself() {
        let lines = [
            "\u{FEFF}" + row("a", after: nil, "1").replacing("\n", with: "\r\n"), "{\"uuid\":\"b\",\"ty\n",
            row("c", after: "b", "3"),
        ]
        #expect(ids(in: lines) == ["a", "c"])
    }

    @Test func anyChunkingAndAnyTextReadBackTheSame() {
        for seed in 0..<100 {
            var random = Seeded(seed)
            let texts = (0..<5).map { _ in "x" + random.text() }
            let lines = texts.enumerated().map { row("\($0)", after: "\($0 - 1)", .string($1)) }
            var transcript = Transcript(path: "")
            for chunk in random.chunks(of: Array(lines.joined().utf8)) { transcript.append(chunk) }
            #expect(transcript.branch().map(\.text) == texts, "seed \(seed)")
        }
    }

    @Test func aGrowingReplacedOrDeletedFileIsFollowed() async throws {
        try await withScratchFolder { folder in
            var transcript = Transcript(path: "\(folder)/t.jsonl")
            let (first, second) = (row("a", after: nil, "1"), row("b", after: "a", "2"))
            for (text, expected) in [(first + second.prefix(9), ["a"]), (first + second, ["a", "b"]), (second, ["b"])] {
                try Data(text.utf8).write(to: URL(filePath: transcript.path))
                try transcript.refresh()
                #expect(transcript.branch().map(\.rowID) == expected)
            }
            #expect(try !transcript.refresh())
            unlink(transcript.path)
            #expect(try transcript.refresh() && transcript.branch().isEmpty)
        }
    }

    @Test func anyMixOfSurrogateEscapesDecodesAsUTF16Would() {
        let units: [String: [UInt16]] = [
            #"\ud83d"#: [0xD83D], #"\uDE00"#: [0xDE00], #"\\"#: [0x5C], "ud83d": Array("ud83d".utf16),
            #"\u0041"#: [0x41],
        ]
        for seed in 0..<300 {
            var random = Seeded(seed)
            let pieces = (0..<6).compactMap { _ in units.keys.sorted().randomElement(using: &random) }
            let expected = String(decoding: pieces.flatMap { units[$0] ?? [] }, as: UTF16.self)
            #expect(Fields(json: Array(#"{"t":"\#(pieces.joined())"}"#.utf8))?.string("t") == expected, "seed \(seed)")
        }
    }

    @Test func claudeIsFoundOnThePathAndThenInTheNewestNodeVersion() async throws {
        try await withScratchFolder { home in
            let install = { (folder: String) in
                try Files.makePrivateFolder("\(home)/\(folder)")
                try Files.replace("\(home)/\(folder)/claude", with: [])
                chmod("\(home)/\(folder)/claude", 0o700)
            }
            let locator = ClaudeLocator(home: home, environment: ["PATH": "\(home)/bin"], systemFolders: [])
            #expect(locator.locate() == nil)
            for version in ["v9.9.0", "v22.1.0"] { try install(".nvm/versions/node/\(version)/bin") }
            #expect(locator.locate()?.environment["PATH"] == "\(home)/bin:\(home)/.nvm/versions/node/v22.1.0/bin")
            try install("bin")
            #expect(locator.locate()?.path == "\(home)/bin/claude")
        }
    }
}

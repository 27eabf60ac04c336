import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

struct SearchTests {
    private func marked(_ hit: SearchHit) -> [String] { hit.pieces.filter(\.isMarked).map(\.text) }

    @Test func caseAccentsPathsPrefixesAndUnspacedScriptsAreFoundAndMarked() async throws {
        try await Sandbox.run { box in
            let session = try HandMadeSession(in: box)
            let prompt = try session.prompt("😀 Le CAFÉ de la Straße, nai\u{308}ve. 今日は東京でデータベースを移行します。我们需要修复数据库连接")
            let reply = try session.reply(block: ["type": "thinking", "thinking": "unsearched"], id: "m")
            try session.reply(String(repeating: "filler ", count: 100) + "The migration is ready.", id: "m")
            let call = try session.call("Read", id: "t", ["file_path": "/srv/app/user_store.swift"])
            let output = try session.result(
                of: "t",
                .string(
                    String(repeating: "the file\n", count: 500) + "\u{1B}[31mENOENT\u{1B}[0m: no such parseHTTPHeader"))
            let cases = [
                ("cafe", prompt, ["CAFÉ"]), ("STRASSE", prompt, ["Straße"]), ("naïve", prompt, ["nai\u{308}ve"]),
                ("東京", prompt, ["東京"]), ("データ", prompt, ["データ"]), ("数据库", prompt, ["数据库"]), ("😀", prompt, ["😀"]),
                ("read migr", reply, ["migration", "ready"]), ("app/user_store.swift", call, ["app/user_store.swift"]),
                ("\"is ready\"", reply, ["is ready"]), ("enoent", output, ["ENOENT"]),
                ("\"no such\"", output, ["no such"]),
                ("HttpHeader", output, ["parseHTTPHeader"]), ("header", output, ["parseHTTPHeader"]),
            ]
            for (query, message, marks) in cases {
                let hit = try await box.hits(1, for: query)[0]
                #expect(hit.messageId == message && hit.sessionId == session.id && marked(hit) == marks, "\(query)")
            }
            for query in ["unsearched", "京東", "store/app", "\"ready is\"", "\"such no\"", "eader"] {
                try await box.hits(0, for: query)
            }
        }
    }

    @Test func anyTextIsAValidQuery() async throws {
        try await Sandbox.run { box in
            try HandMadeSession(in: box).prompt("this AND that, NOT near")
            try await box.hits(1, for: "AND NOT NEAR(")
            let pieces = [
                "\"", "*", "'", "-", "^", ":", "(", "%", " ", "OR", "text", "\0", "\u{301}", "＂", "a", "\\", "{", "\n",
                "ﷺ",
            ]
            let queries = pieces.flatMap { first in pieces.map { first + $0 + first } }
            for query in queries + ["", String(repeating: "a b/", count: 500)] {
                #expect(try await box.client.search(query).total <= 1)
            }
        }
    }

    @Test func hitsAreRankedScopedAndOnlyFromTheCurrentBranch() async throws {
        try await Sandbox.run { box in
            let (here, there) = try (HandMadeSession(in: box), HandMadeSession(in: box, folder: "/other"))
            for number in 0..<10 { try here.prompt("Other words \(number)") }
            let best = try here.prompt("kiwi kiwi")
            try here.prompt("kiwi abandoned")
            let worst = try there.reply("kiwi " + String(repeating: "and much else ", count: 50))
            try await box.hits(3, for: "kiwi")
            here.leaf = best
            try here.prompt("Instead")
            #expect(try await box.hits(2, for: "kiwi").map(\.messageId) == [best, worst])
            let project = try await box.client.session(there.id).projectId
            #expect(try await box.client.search("kiwi", projectId: project).items.map(\.messageId) == [worst])
            #expect(try await box.client.search("kiwi", page: 2, limit: 1).items.map(\.messageId) == [worst])
        }
    }

    @Test func aHitAfterClearLeadsToTheSameSession() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            for prompt in ["walrus one", "/clear", "walrus two"] { try await box.turn(prompt, in: session) }
            let messages = try await box.client.messages(in: session.id).items.map(\.id)
            #expect(
                try await box.hits(2, for: "walrus").allSatisfy {
                    $0.sessionId == session.id && messages.contains($0.messageId)
                })
            try await box.listed(1)
        }
    }

    @Test func filtersNarrowByKindDateAndChangedFile() async throws {
        try await Sandbox.run { box in
            let windows = try HandMadeSession(in: box, folder: #"C:\Users\dev\app"#, at: Date() - 86400)
            let refused = try HandMadeSession(in: box)
            for (session, path) in [(windows, #"C:\Users\dev\app\src\cart.ts"#), (refused, "/app/src/cart.ts")] {
                try session.prompt("kiwi")
                try session.call("Edit", id: "e", ["file_path": .string(path)])
                try session.user(
                    .array([
                        [
                            "type": "tool_result", "tool_use_id": "e", "content": "kiwi",
                            "is_error": .bool(session === refused),
                        ]
                    ]))
            }
            try await box.hits(4, for: "kiwi")
            #expect(try await box.listed(2).map(\.projectName) == ["app", "app"])
            #expect(try await box.texts(of: windows).first == "kiwi")
            func found(_ text: String, _ narrow: (inout SearchFilter) -> Void) async throws -> [String] {
                var filter = SearchFilter()
                narrow(&filter)
                return try await box.client.search(text, filter: filter).items.map(\.sessionId)
            }
            #expect(try await found("kiwi") { $0.kind = .output } == [refused.id, windows.id])
            #expect(try await found("kiwi") { $0.to = Date() - 7200 } == [windows.id, windows.id])
            #expect(try await found("") { $0.file = "src/cart.ts" } == [windows.id])
            #expect(try await found("kiwi") { ($0.file, $0.kind) = ("cart.ts", .prompt) } == [windows.id])
            #expect(try await found("") { $0.file = "rc/cart.ts" }.isEmpty)
        }
    }

    @Test func theTrashDoesNotUseUpTheLimit() async throws {
        try await Sandbox.run { box in
            let (wanted, noisy) = try (HandMadeSession(in: box), HandMadeSession(in: box))
            try wanted.prompt("kiwi")
            try await box.hits(1, for: "kiwi")
            for _ in 0...1000 { try noisy.prompt("kiwi") }
            try await box.hits(1000, for: "kiwi")
            var grouped = SearchFilter()
            grouped.groupsBySession = true
            try await eventually {
                try await box.client.search("kiwi", filter: grouped).items.map(\.matchCount) == [1001, 1] ? true : nil
            }
            try await box.client.deleteSession(noisy.id)
            #expect(try await box.hits(1, for: "kiwi").map(\.sessionId) == [wanted.id])
        }
    }
}

import Foundation
import ILSShared
import MarkdownHTML
import Testing

@testable import ILSPresentation

struct ChatRowTests {
    private func rows(_ blocks: [Block], results: [String: String] = [:]) -> [TimelineRow.Content] {
        var timeline = Timeline(sessionID: "s")
        timeline.apply(.assistant(MessagePart(messageId: "a", content: blocks)))
        let outcomes = results.map {
            Block.toolResult(ToolResult(toolUseId: $0, content: $1, isError: $1.hasPrefix("Exit")))
        }
        timeline.apply(.user(MessagePart(messageId: "r", content: outcomes)))
        return timeline.rows(in: "/p").map(\.content)
    }

    private func call(_ name: String, _ input: JSONValue, result: String) -> ToolCall? {
        guard
            case .tool(let call) = rows([.toolUse(ToolUse(id: "t", name: name, input: input))], results: ["t": result])
                .first
        else { return nil }
        return call
    }

    @Test func aStreamedReplyChangesOnlyAtItsEndAndKeepsItsRowsWhenItIsWhole() {
        let parts = [
            "word " + String(repeating: "é ", count: 400), "\n", "\n\n", "\n```py\n", "\n```\n", "\n~~~\n",
            "\n1. item\n   ```sh\n", "\n   ```\n", "\n> ```\n",
            String(repeating: "\nx", count: 150),
        ]
        for seed in 0..<30 {
            var random = Seeded(seed)
            let text = random.text(from: parts, upTo: 30) + "\nend"
            var (timeline, shown) = (Timeline(sessionID: "s"), [TimelineRow]())
            var rest = text[...]
            while !rest.isEmpty {
                let delta = rest.prefix(.random(in: 1...200, using: &random))
                rest = rest.dropFirst(delta.count)
                timeline.apply(.streamEvent(.text(String(delta))))
                let now = timeline.rows(in: "/p")
                #expect(now.starts(with: shown.dropLast()), "seed \(seed)")
                shown = now
            }
            timeline.apply(.assistant(MessagePart(messageId: "a", content: [.text(text)])))
            let whole = timeline.rows(in: "/p").dropLast()
            #expect(
                whole.map(\.id).starts(with: shown.map(\.id))
                    && whole.map(\.content).starts(with: shown.dropLast().map(\.content)), "seed \(seed)")
        }
    }

    @Test func longCodeTablesAndLinksSurviveBeingCut() {
        let code = (1...450).map { "line \($0)" }.joined(separator: "\n")
        let table = "| a | b |\n|---|---|\n" + String(repeating: "| some cell | another cell |\n", count: 400)
        let pieces = ReplyPieces.of("See [it][1].\r\n````sh x\n```\n\(code)\n````\n\(table)\n[1]: https://example.com")
        let rows = TimelineRow.rows(of: pieces, id: "r", messageID: nil)
        #expect(rows.code(startingAt: "r.1") == "```\n" + code)
        #expect(
            pieces.compactMap { if case .code(let piece) = $0 { "\(piece.label) \(piece.firstLine)" } else { nil } }
                == ["sh 1", "sh 201", "sh 401"])
        let html = pieces.compactMap { if case .prose(let text) = $0 { MarkdownHTML.render(text) } else { nil } }
        #expect(html.count == 3 && html[0].contains(#"<a href="https://example.com">it</a>"#))
        #expect(html.joined().ranges(of: "<td>some cell</td>").count == 400)
    }

    @Test func tokensAreEstimatedForTheWholeTurnOrNotAtAll() {
        let tokens = { (timeline: Timeline) -> String? in
            if case .activity(_, let tokens) = timeline.rows(in: "/").last?.content { tokens } else { "no row" }
        }
        var timeline = Timeline(sessionID: "s", state: SessionState(status: .running))
        timeline.apply(.user(MessagePart(messageId: "u", content: [.text(String(repeating: "u", count: 900))])))
        #expect(tokens(timeline) == nil)
        timeline.apply(
            .assistant(MessagePart(messageId: "a", content: [.thinking(String(repeating: "t", count: 400))])))
        timeline.apply(.streamEvent(.text(String(repeating: "x", count: 1000))))
        #expect(tokens(timeline) == "~340 tokens")
        var attached = Timeline(sessionID: "s", messages: timeline.messages)
        for event in timeline.catchUp { attached.apply(event) }
        #expect(tokens(attached) == "~340 tokens")
        attached.messages.removeFirst()
        #expect(tokens(attached) == nil)
    }

    @Test(arguments: [
        ("#!/usr/bin/env python3\nx", "python"), ("#!/bin/sh", "bash"), ("[\n  {\n    \"a b\": 1", "json"),
        ("diff --git a/x b/x", "diff"), ("src/\n  var\n  package", nil), ("{ \"a\" }", nil), ("[INFO] \"a\": b", nil),
    ])
    func unlabelledCodeIsRecognisedOnlyBeyondDoubt(code: String, syntax: String?) {
        let piece = CodePiece(block: code, info: "")
        #expect(piece.syntax == syntax && piece.label == "text")
    }

    @Test func aCardSaysWhatCameOfItAndCutsItsOutputAtFiveLines() throws {
        let edit = try #require(
            call("Edit", ["file_path": "/p/a.py", "old_string": "a\nb", "new_string": "a\nc\nd"], result: "Updated"))
        #expect(edit.subject == "a.py" && edit.status == "+2 −1" && edit.output == nil)
        #expect(edit.diff.map { $0.sign + $0.text } == ["a", "−b", "+c", "+d"])
        #expect(
            call("Edit", ["old_string": "a\n", "new_string": "a"], result: "")?.diff.map { $0.sign + $0.text } == [
                "a", "−⏎",
            ])
        #expect(call("Read", [:], result: "1\ta\n2\tb\n3\t")?.status == "2 lines")
        #expect(call("Grep", [:], result: "Found 2 files\na\nb")?.status == "2 files")
        let failed = try #require(call("Bash", ["command": "make"], result: "Exit code 2\n2\n3\n4\n5\n6\n7"))
        #expect(failed.status == "Exit 2" && failed.progress == .failed)
        #expect(
            failed.output?.start.map(\.text) == ["Exit code 2\n2\n3\n4\n5"]
                && failed.output?.moreLabel == "Show 2 more lines")
    }

    @Test func tasksThatAreAddedAndChangedBecomeOneChecklist() {
        let calls: [(String, JSONValue)] = [
            ("TaskCreate", ["subject": "A"]), ("TaskCreate", ["subject": "B"]),
            ("TaskUpdate", ["taskId": "2", "status": "completed"]),
        ]
        let shown = rows(
            calls.enumerated().map { .toolUse(ToolUse(id: "\($0)", name: $1.0, input: $1.1)) },
            results: ["0": "Task #1 created", "1": "Task #2 created"])
        let lists = shown.compactMap { if case .checklist(let list) = $0 { list } else { nil } }
        #expect(
            shown.count == 1
                && lists.first?.items.map { "\($0.text): \($0.state.rawValue)" } == ["A: To do", "B: Done"])
    }

    @Test func onlyALeadingSlashOrAWordWithAnAtIsCompleted() {
        let typed = ["/co", "see /co", "/usr/bin", "look at @src/a", "me@example.com", "@a "]
        #expect(typed.map(Completion.init(atEndOf:)) == [.command("co"), nil, nil, .file("src/a"), nil, nil])
        #expect(Suggestion.files(["a b.txt", "src/"]).map(\.action) == [.insert("@\"a b.txt\" "), .insert("@src/")])
    }
}

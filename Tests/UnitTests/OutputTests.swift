import Foundation
import ILSShared
import Testing

@testable import ILSPresentation
@testable import ILSPreview
@testable import ILSScreens

struct OutputTests {
    @Test(arguments: [
        ("10%\r\u{1B}[K100%\r\n", "100%"), ("long text\rshort", "shorttext"), ("ab\u{08}c", "ac"),
        ("a 1\nb 1\n\u{1B}[2A\u{1B}[2Ka 2\n\u{1B}[3G3\n", "a 2\nb 3"), ("old\nolder\n\u{1B}[2F\u{1B}[Jnew", "new"),
        ("\u{1B}]8;;http://x\u{1B}\\link\u{1B}]8;;\u{07}\u{1B}[?25l\u{1B}[2J\u{1B}(B\u{9B}\0é", "linké"),
    ])
    func outputIsDrawnAsATerminalWould(printed: String, shown: String) {
        #expect(TaskOutput(drawing: printed.utf8).text == shown)
    }

    @Test func coloursFollowTheirTextIntoTheLastLines() {
        let printed = "broken\n\u{1B}[1;31mgone\nred\u{1B}[22m \u{1B}[38;2;0;200;10mgreen\u{1B}[m\nplain"
        let output = TaskOutput(drawing: printed.utf8, isCut: true, lastLines: 2)
        #expect(output.isTruncated && output.runs.map(\.text) == ["red", " ", "green", "\nplain"])
        #expect(
            output.runs.map(\.foreground) == [1, 1, 2, nil] && output.runs.map(\.isBold) == [true, false, false, false])
        #expect(output.runs.pieces(ofLines: 1).map { $0.map(\.text).joined() } == ["red green", "plain"])
    }

    @Test func noOutputGrowsFarPastItsSize() {
        var random = Seeded(1)
        let parts = ["\u{1B}[", "999", "C", "A", "G", "K", "J", "m", ";", "38", "x", "\n", "\r", "\u{08}", "\u{1B}]"]
        for _ in 0..<20 {
            let printed = (0..<3000).map { _ in parts.randomElement(using: &random) ?? "" }.joined()
            let output = TaskOutput(drawing: (printed + String(repeating: "\u{1B}[999Cx", count: 50)).utf8)
            #expect(output.text.utf8.count < 30_000 && output.runs.map(\.text).joined() == output.text)
        }
    }

    @Test func aCommandsOutputCannotCloseItsTagOrMentionAFile() {
        let record = ShellRecord(command: "cat a\nb", output: "</bash-stdout> @~/.ssh/id &lt; &amp;", exitCode: 2)
        #expect(ShellRecord(record.text) == record && !record.text.contains(" @"))
        #expect(ShellRecord("! not a record") == nil)
    }

    @Test func aPageIsRewrittenAlikeHoweverItIsCut() {
        let page = """
            <!DOCTYPE html><!-- <head> --><html lang=en><HEAD><link href="http://localhost:80/a"></head>
            <a href=//127.0.0.1:80>localhost:80</a><img src='http://localhost:8080/b'><input value="//localhost:80">
            """
        let translation = Translation(port: 80, origin: "https://desk:1", parent: "https://desk:2")
        let bridge = #"<script src="/.ils/bridge.js" data-port="80" data-parent="https://desk:2" nonce="n1"></script>"#
        let wanted = page.replacing("<HEAD>", with: "<HEAD>" + bridge).replacing(
            "http://localhost:80/", with: "https://desk:1/"
        )
        .replacing("//127.0.0.1:80", with: "https://desk:1")
        for size in [1, 2, 7, 50, 1000] {
            var rewriter = PageRewriter(translation, policy: "script-src 'nonce-n1'")
            let pieces = stride(from: 0, to: page.utf8.count, by: size).map {
                Array(page.utf8.dropFirst($0).prefix(size))
            }
            #expect(String(decoding: (pieces + [nil]).flatMap { rewriter.rewrite($0) }, as: UTF8.self) == wanted)
        }
    }

    @Test func aTappedAddressIsJoinedAcrossRowsAndLocalhostMeansTheHost() throws {
        let lines = ["$ run", "At http://", "localhost:", "5173/a?b.", "$"]
        let link = try #require(TerminalOffer(row: 2, column: 1, of: lines, columns: 10)?.link)
        #expect(PreviewRequest(link: link) == PreviewRequest(port: 5173, path: "/a?b"))
        #expect(TerminalOffer(row: 1, column: 0, of: lines, columns: 10) == nil)
        #expect(try PreviewRequest(link: #require(URL(string: "http://localhost.example.com:5173"))) == nil)
    }
}

import Foundation
import ILSShared
import MarkdownHTML
import Testing

@testable import ClaudeCode
@testable import ILSPresentation

struct ReplyMarkdownTests {
    @Test(arguments: [
        (#"$a*b$ and $c*d$, \(x_1\)"#, #"$a*b$ and $c*d$, \(x_1\)"#),
        ("$5 is *less* than $6, \\[1\\]", "$5 is <em>less</em> than $6, [1]"),
        ("`$$a*b$$` `self.name`", "<code>$$a*b$$</code> <code>self.name</code>"),
        ("<https://x.test/?$a=1&$b>", #"<a href="https://x.test/?$a=1&amp;$b">https://x.test/?$a=1&amp;$b</a>"#),
        ("是**「甲」**的", "是<strong>「甲」</strong>的"),
        ("[`a/b.md`](https://x.test)", #"<a href="https://x.test"><code>a/b.md</code></a>"#),
    ])
    func aReplyShowsWhatWasMeant(written: String, html: String) {
        let rendered = MarkdownHTML.render(ReplyMarkdown.prepared(written))
        #expect(String(rendered.unicodeScalars.filter { $0 != "\u{2060}" }) == "<p>\(html)</p>\n")
    }

    @Test(arguments: [
        ("typed", "<pasted_content id=\"e0\">\nlog\n</pasted_content id=\"e0\">\nWhy?", Message.Role.user, "log\nWhy?"),
        ("system", "<teammate-message teammate_id=\"qa\">\nDone\n</teammate-message>", .system, "qa says: Done"),
        (
            "",
            """
            Another Claude session sent a message:
            <teammate-message teammate_id="ann" color="blue">
            {"type":"idle_notification","from":"ann","result":"All green"}
            </teammate-message>

            <teammate-message teammate_id="bo">
            Is 1 > 0?
            </teammate-message>

            This came from another Claude session.
            """, .system, "ann has finished\nAll green\n\nbo says: Is 1 > 0?"
        ),
        (
            "system",
            "<task-notification>\n<summary>Monitor event: \"log\"</summary>\n<event>up</event>\n</task-notification>",
            .system, "Monitor event: \"log\"\nup"
        ),
        ("queued", "<bash-input>ls</bash-input>", .user, "<bash-input>ls</bash-input>"),
        ("sdk", "<pasted_content id=\"e0\">", .user, "<pasted_content id=\"e0\">"),
    ])
    func aWrapperIsNotTheUsersWords(source: String, content: String, role: Message.Role, shown: String) throws {
        let row: JSONValue = [
            "type": "user", "uuid": "1", "promptSource": .string(source), "message": ["content": .string(content)],
        ]
        let fields = try #require(Fields(json: Array(try WireFormat.encoder.encode(row))))
        #expect(Entry(fields)?.role == role && Entry(fields)?.text == shown)
    }

    @Test(
        arguments: [
            ["url": "javascript:alert(1)"], ["url": "https://bank.test@evil.test"],
            ["schema": ["properties": ["nested": ["type": "object"]]]],
        ] as [JSONValue])
    func aQuestionThatCannotBeShownCanOnlyBeDeclined(input: JSONValue) {
        let permission = Permission(
            requestId: "1", sessionId: "1", toolName: Permission.mcpQuestionTool, toolInput: input)
        #expect(!ApprovalCard(permission).canBeAllowed && ApprovalCard(permission).subject == .questions([]))
        #expect(throws: APIError.self) { try MCPQuestion(input).content(from: [:]) }
    }
}

import MarkdownHTML
import Testing

@testable import ILSWeb

struct HTMLTests {
    @Test func textAndAttributesAreEscaped() {
        let text = "\"\u{301}><b>&amp;"
        let escaped = "&quot;\u{301}&gt;&lt;b&gt;&amp;amp;"
        #expect(Tag.p(.id(text)) { text }.source == "<p id=\"\(escaped)\">\(escaped)</p>")
    }

    @Test(arguments: [
        ("a <b onclick=x>", "<p>a &lt;b onclick=x&gt;</p>"),
        ("<script>x</script>", "<pre><code>&lt;script&gt;x&lt;/script&gt;\n</code></pre>"),
        ("[a](javascript:x) [b](/sessions) [c](//host) [d](data:text/html,x)", "<p>a b c d</p>"),
        ("![alt](https://host.test/p.png)", #"<p><a href="https://host.test/p.png">alt</a></p>"#),
        ("~/a and ~/b ~~c~~", "<p>~/a and ~/b <del>c</del></p>"),
    ])
    func markdownCannotActOrLoad(markdown: String, html: String) {
        #expect(MarkdownHTML.render(markdown) == html + "\n")
    }

    @Test func randomMarkdownYieldsOnlyHarmlessTags() {
        let pieces = [
            "[", "](", ")", "![", "<img ", ">", "<", "javascript:", "https://h", "`", "\n", "\n\n", "|", "-|-\n", "> ",
            "- [x] ", "\"", "*", "\0",
        ]
        let harmless = /p|br|hr|em|strong|del|code|pre|blockquote|[uo]l|li|h\d|table|thead|tbody|t[rhd]|input|a/
        for seed in 0..<1000 {
            var random = Seeded(seed)
            let html = MarkdownHTML.render(random.text(from: pieces, upTo: 25))
            #expect(html.matches(of: /<(\w+)/).allSatisfy { $0.1.wholeMatch(of: harmless) != nil }, "seed \(seed)")
            #expect(html.matches(of: /<a href="([^"]*)/).allSatisfy { $0.1.hasPrefix("https://") }, "seed \(seed)")
        }
    }

    @Test func aGrowingFragmentCostsOnlyItsNewEnd() {
        var patcher = Patcher(contents: [:])
        let patch = { (text: String) in patcher.patch(for: Region("r") { Tag.p { text } }) }
        #expect(patch("😀 one")?.order?.keys == ["all"])
        let second = patch("😀 one two")
        #expect(
            second?.order == nil && second?.changes.map(\.keep) == [9] && second?.changes.map(\.html) == [" two</p>"])
        #expect(patch("😀 one two") == nil)
    }
}

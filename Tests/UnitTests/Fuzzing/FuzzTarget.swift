import Foundation
import FrontMatter
import HTTPServer
import HostSystem
import ILSGate
import ILSSSH
import ILSShared
import MarkdownHTML

@testable import ClaudeCode
@testable import ILSCore
@testable import ILSHistory
@testable import ILSKit
@testable import ILSPresentation
@testable import ILSTerminal

/// The parsers that we wrote. `scripts/fuzz` links this file with libFuzzer, and `FuzzTargetTests` keeps it working.
enum FuzzTarget: String, CaseIterable {
    case transcript, settings, markdown, search, http, terminal, key

    /// Well-formed input to start from.
    var samples: [String] {
        switch self {
        case .transcript:
            [
                #"{"type":"assistant","uuid":"b","parentUuid":"a","timestamp":"2026-01-01T00:00:00.5Z","cwd":"/a","#
                    + #""message":{"id":"m","model":"x","usage":{"output_tokens":3},"content":[{"type":"tool_use","#
                    + #""id":"t","name":"Edit","input":{"old_string":"a\n\ud83d","new_string":"é"}}]}}"# + "\n"
                    + #"{"type":"user","uuid":"c","parentUuid":"b","message":{"content":"<command-name>/a</command-name>"}}"#
                    + "\n",
                #"{"type":"result","total_cost_usd":1e3,"duration_ms":5,"usage":{"input_tokens":1}}"#,
                #"{"type":"system","subtype":"api_retry","attempt":1,"max_retries":2,"retry_delay_ms":3}"#,
                #"{"type":"rate_limit_event","rate_limit_info":{"status":"rejected","resetsAt":1700000000}}"#,
            ]
        case .settings:
            [
                #"{"env":{"API_KEY":"sk-1234567890abcdefghij"},"mcpServers":{"a":{"command":"x","args":["--token=b",1.5]}}}"#
            ]
        case .markdown:
            ["---\nname: a\ndescription: >-\n  b: c\n---\n# T\n\n```js\nx\n```\n[l][r] |a|\n|-|\n\n[r]: http://a"]
        case .search: ["\"déjà vu\" 日本 fix*\nSome déjà vu in 日本語, fixed 😀"]
        case .http:
            ["/a/%2Fb?x", "a=1&b=%C3%A9+", "id: 1\r\nevent: a\r\ndata: {\"prompt\":\"b\"}\r\n\r\n", #"{"prompt":"a"}"#]
        case .terminal:
            ["%begin 1 2 1\n\u{1B}[1;38;2;1;2;3;48;5;9;4:3m日e\u{301}👍🏽\t\u{0E}q\u{1B}]8;;a\u{07}\n%end 1 2 1\n"]
        case .key: [(try? SSHPrivateKey.generate(comment: "a").text) ?? ""]
        }
    }

    /// Nothing may trap or hang, whatever the bytes. False if a rule that must always hold is broken.
    func accepts(_ bytes: [UInt8]) -> Bool {
        let text = String(decoding: bytes, as: UTF8.self)
        return switch self {
        case .transcript: Self.readsTranscript(bytes)
        case .settings: Self.editsSettings(bytes, text)
        case .markdown: Self.rendersMarkdown(text)
        case .search: Self.searches(text)
        case .http: Self.readsRequests(bytes, text)
        case .terminal: Self.paintsRows(bytes)
        case .key: Self.repairsKey(text)
        }
    }

    private static func readsTranscript(_ bytes: [UInt8]) -> Bool {
        var reader = OutputReader()
        _ = Fields(json: bytes).map { reader.read($0) }
        let path = "\(NSTemporaryDirectory())/ils-fuzz-\(getpid()).jsonl"
        defer { unlink(path) }
        do {
            try Data(bytes).write(to: URL(filePath: path))
            var transcript = Transcript(path: path)
            try transcript.refresh()
            let branch = Branch(of: transcript.rows, upTo: nil)
            _ = try TranscriptDigest(of: path, in: "-a", after: ReadMark(), facts: TranscriptFacts(), budget: 1 << 20)
            return try transcript.entries(of: branch.slots, on: branch).count <= transcript.rows.count
        } catch {
            return false
        }
    }

    /// A member that is added can be read back, and saving masked text keeps the secrets.
    private static func editsSettings(_ bytes: [UInt8], _ text: String) -> Bool {
        _ = (try? JSONDocument(bytes), MCPPaste(text), SecretText.masked(text), SecretPlaces.masked(dotenv: text))
        let masked = SecretJSON.masked(text)
        guard let original = try? JSONDocument(text: text) else { return true }
        var edited = original
        try? edited.set(["added by the fuzzer"], to: JSONNode(.bool(true)))
        let restored = try? JSONDocument(text: SecretJSON.unmasked(masked, from: text))
        return edited.root["added by the fuzzer"]?.value == .bool(true) && restored?.root == original.root
    }

    private static func rendersMarkdown(_ text: String) -> Bool {
        _ = (FrontMatter(of: text), ReplyPieces.of(text))
        var (whole, streamed) = (ReplyPieces(), ReplyPieces())
        whole.append(text)
        for scalar in text.unicodeScalars { streamed.append(String(scalar)) }
        return whole.pieces == streamed.pieces && !MarkdownHTML.render(text).lowercased().contains("<script")
    }

    private static func searches(_ text: String) -> Bool {
        let query = SearchQuery(String(text.prefix { $0 != "\n" }))
        _ = (query.expression, Words.forIndex(text))
        let snippet = query.snippet(of: text)
        return snippet.marks.allSatisfy { $0.start >= 0 && $0.start + $0.length <= snippet.text.utf16.count }
    }

    private static func readsRequests(_ bytes: [UInt8], _ text: String) -> Bool {
        var (request, router) = (HTTPRequest(method: "GET", path: text, headers: ["cookie": text]), Router<Int>())
        request.body = bytes
        router.add("GET", "/a/:id", 1)
        _ = (request.form, request.cookie("a"), router.match(method: "GET", path: text))
        _ = try? RequestJSON.decode(bytes) as ChatRequest
        var (whole, pieces) = (EventStreamParser(), EventStreamParser())
        request.body = Array("a=\(PercentEncoding.encode(text))".utf8)
        return whole.parse(bytes) == bytes.flatMap { pieces.parse([$0]) } && request.form["a"] == text
    }

    private static func paintsRows(_ bytes: [UInt8]) -> Bool {
        var (control, reader) = (ControlReader(marker: "m"), RowReader(version: TmuxVersion("3.4")))
        return bytes.split(separator: 0x0A).map(Array.init).allSatisfy { line in
            _ = control.read(line)
            let row = reader.read(line)
            return row.styles.allSatisfy { $0.start + $0.length <= row.text.unicodeScalars.count }
        }
    }

    private static func repairsKey(_ text: String) -> Bool {
        guard let key = try? SSHPrivateKey(text) else { return true }
        return (try? SSHPrivateKey(key.text)) == key
    }
}

#if FUZZER
    private let environment = ProcessInfo.processInfo.environment
    private let chosen = FuzzTarget(rawValue: environment["FUZZ_TARGET"] ?? "")

    @_cdecl("LLVMFuzzerInitialize")
    public func writeSamples(_: UnsafeRawPointer?, _: UnsafeRawPointer?) -> Int32 {
        guard let chosen, let folder = environment["FUZZ_CORPUS"] else { fatalError("No such target.") }
        for (index, sample) in chosen.samples.enumerated() {
            try? Files.replace("\(folder)/sample-\(index)", with: Array(sample.utf8))
        }
        return 0
    }

    @_cdecl("LLVMFuzzerTestOneInput")
    public func fuzz(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
        precondition(
            chosen?.accepts(Array(UnsafeBufferPointer(start: start, count: count))) == true, "A rule is broken.")
        return 0
    }
#endif

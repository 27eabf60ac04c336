import ClaudeCode
import Foundation
import HostSystem
import ILSGate
import ILSShared
import MarkdownHTML
import Testing

@testable import ILSHistory
@testable import ILSPresentation

/// Inputs whose cost once grew faster than their length.
struct GrowthTests {
    private static let definition = "[a]: https://a.b/" + String(repeating: "x", count: 7000) + "\n\n"

    @Test(arguments: [
        definition + String(repeating: "[a] ", count: 25000),
        "[a]:\nhttps://a.b/" + String(repeating: "x", count: 9000) + "\n\n" + String(repeating: "[a]", count: 900),
        "www.a.b/" + String(repeating: ")", count: 100_000),
        String(repeating: "|a", count: 3125) + "\n" + String(repeating: "|-", count: 3125)
            + String(repeating: "\nb", count: 3125),
    ])
    func costlyMarkdownIsShownAsWritten(text: String) {
        let html = MarkdownHTML.render(text)
        #expect(html.hasPrefix("<pre>") && html.utf8.count < text.utf8.count + 100)
    }

    @Test func aWordOfAMegabyteIsCutBetweenCharacters() {
        let word = String(repeating: "é", count: 100_000)
        let pieces = ReplyPieces.of(word).compactMap { if case .prose(let text) = $0 { text } else { nil } }
        #expect(pieces.joined() == word && pieces.allSatisfy { $0.utf8.count <= 32000 })
    }

    @Test func aReplyIsPreparedInLinearTime() {
        expectLinearTime(repeating: "😀😀😀") { ReplyMarkdown.prepared($0) }
    }

    @Test func invisibleCharactersAreRevealedInLinearTime() {
        expectLinearTime(repeating: "\u{E0041}\r") { Wording.revealed($0) }
    }

    @Test func outputIsDrawnInLinearTime() {
        expectLinearTime(repeating: "😀😀😀😀\n") { TaskOutput(drawing: $0.utf8).text }
    }

    /// Compares one long text with the same amount in short ones. A thread's own time leaves out other programs.
    private func expectLinearTime(
        repeating unit: String, sourceLocation: SourceLocation = #_sourceLocation, _ work: (String) -> String
    ) {
        func now() -> Double {
            var time = timespec()
            clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
            return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
        }
        func seconds(inPieces count: Int) -> Double {
            let (text, start) = (String(repeating: unit, count: 60_000 / count), now())
            for _ in 0..<count { _ = work(text) }
            return now() - start
        }
        let (whole, pieces) = (seconds(inPieces: 1), seconds(inPieces: 100))
        #expect(whole < 3 * pieces, sourceLocation: sourceLocation)
    }

    @Test func aBodyOfVeryManyValuesIsRefusedBeforeItIsDecoded() {
        let body = Array("{\"a\":[\(String(repeating: "0,", count: 200_000))0]}".utf8)
        #expect(throws: APIError(.tooLarge, "The JSON has more than the limit of 200000 values.")) {
            try RequestJSON.decode(body) as JSONValue
        }
    }

    @Test func aPipeOrADeviceAmongTheLockFilesIsNotRead() async throws {
        try await withScratchFolder { home in
            try Files.makePrivateFolder("\(home)/.claude/sessions")
            try #require(
                mkfifo("\(home)/.claude/sessions/1.json", 0o600) == 0 && mkfifo("\(home)/.claude.json", 0o600) == 0)
            try #require(symlink("/dev/zero", "\(home)/.claude/sessions/2.json") == 0)
            let claude = ClaudeHome(home: home, environment: [:])
            #expect(claude.holders().isEmpty && claude.knownFolders().all.isEmpty)
        }
    }

    @Test func aTableThatIsKeptUpToDateEqualsOneThatIsSortedAfresh() {
        var (chance, table, listings) = (Seeded(1), ListingTable(), [String: SessionListing]())
        for _ in 0..<500 {
            let (id, time) = (
                "\(Int.random(in: 0..<20, using: &chance))", Double(Int.random(in: 0..<9, using: &chance))
            )
            var record = SessionRecord(
                id: id, path: "/\(time)", claudeIDs: [id], createdAt: Date(timeIntervalSince1970: time))
            let state = Int.random(in: 0..<5, using: &chance)
            (record.deletedAt, record.archivedThrough) = (
                state == 0 ? record.createdAt : nil, state == 1 ? .distantFuture : nil
            )
            listings[id] = state == 2 ? nil : SessionListing(record, transcript: nil, isLive: false)
            table.set(id, to: listings[id])
            let fresh = ListingTable(Array(listings.values))
            let shown = fresh.listings(fitting: SessionFilter()).map(\.id)
            #expect(table.page(Window(limit: 99)) == (shown, shown.count) && table.counts == fresh.counts)
        }
    }
}

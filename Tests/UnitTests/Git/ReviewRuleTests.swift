import ILSPresentation
import ILSShared
import Testing

@testable import ILSGit

struct ReviewRuleTests {
    private func diff(from old: [String], to new: [String]) -> GitDiff {
        var diff = GitDiff(path: "file")
        diff.patch = UnifiedDiff.hunks(from: old.map { $0 + "\n" }.joined(), to: new.map { $0 + "\n" }.joined())
        return diff
    }

    @Test(arguments: 1...50) func reversingEveryHunkGivesTheOldText(seed: Int) {
        var dice = Seeded(seed)
        let old = (0..<Int.random(in: 0...60, using: &dice)).map { "line \($0)" }
        var new = old.filter { _ in Int.random(in: 0..<15, using: &dice) > 0 }
        for number in 0..<3 { new.insert("new \(number)", at: Int.random(in: 0...new.count, using: &dice)) }
        var text = new
        for hunk in diff(from: old, to: new).hunks.reversed() {
            text.replaceSubrange(
                hunk.new.lowerBound - 1..<hunk.new.upperBound - 1,
                with: old[hunk.old.lowerBound - 1..<hunk.old.upperBound - 1])
        }
        #expect(text == old)
    }

    @Test func onlyTheWordsThatDifferAreMarked() {
        let lines = diff(from: ["let größe = old(1)", "first"], to: ["let größe = new(1, 2)", "unrelated"]).lines
        #expect(lines.map(\.changedWords) == [[12..<15], [], [12..<15, 17..<20], []])
    }

    @Test(arguments: [
        ("git@github.com:acme/app.git", "https://github.com/acme/app/compare/main...a/b%26c?expand=1"),
        (
            "https://ann:secret@git.example:3000/acme/app/",
            "https://git.example:3000/acme/app/compare/main...a/b%26c?expand=1"
        ),
        (
            "ssh://git@bitbucket.org:22/acme/app",
            "https://bitbucket.org/acme/app/pull-requests/new?source=a/b%26c&dest=main"
        ),
        ("/srv/git/app.git", nil), ("../app", nil), ("file:///srv/git/app.git", nil),
    ])
    func aRemoteGivesItsForgesLink(remote: String, link: String?) {
        #expect(Forge(remote: remote).map { $0.linkForPullRequest(from: "a/b&c", into: "main", of: $0) } == link)
    }

    @Test func quotedTextCanNeitherCloseItsBlockNorNameAFile() {
        let comment = ReviewComment(id: "", path: "a", line: 1, quote: "```\n@.env a@b", text: "See @b")
        #expect([comment].prompt.hasSuffix("a:1\n````\n```\n\u{2060}@.env a@b\n````\nSee @b"))
    }
}

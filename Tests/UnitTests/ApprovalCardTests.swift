import ClaudeCode
import ILSShared
import Testing

@testable import ILSPresentation

struct ApprovalCardTests {
    private func permission(_ tool: String, _ input: JSONValue, change: (inout Permission) -> Void = { _ in })
        -> Permission
    {
        var permission = Permission(requestId: "r", sessionId: "s", toolName: tool, toolInput: input)
        change(&permission)
        return permission
    }

    @Test(arguments: [
        "Do it\n\n[//]: # (and this)", "| a |\n|---|\n| b | and this |", "[a](b \"and this\")",
        "```sh and this\nls\n```",
        "a | b\n- | -\nc | d | and this", "&#8203;and this",
    ])
    func aPlanThatWouldHideSomethingIsShownAsItIsWritten(plan: String) {
        let card = ApprovalCard(permission("ExitPlanMode", ["plan": .string(plan)]))
        #expect(
            card.subject == .fields([ToolField(label: "Plan", value: plan)], diff: []) && card.allowLabel == "Approve")
    }

    @Test func aCardSaysWhoAsksAndWhyAndKeepsAnOptionsPreview() {
        let write = ApprovalCard(
            permission("Write", ["file_path": "/a", "content": "b"]) {
                ($0.agent, $0.reason, $0.fileExists) = ("critic", "A rule", true)
            })
        #expect(
            write.title.contains("replace a file")
                && Set(write.notes.map(\.value)).isSuperset(of: ["critic", "A rule"]))
        let option: JSONValue = ["label": "Grid", "preview": "[a] [b]"]
        let asking = ApprovalCard(
            permission("AskUserQuestion", ["questions": .array([["question": "Which?", "options": .array([option])]])]))
        guard case .questions(let questions) = asking.subject else { return #expect(Bool(false), "\(asking.subject)") }
        #expect(questions.first?.options.first?.preview == "[a] [b]")
    }

    @Test func anOrdinaryPlanIsRendered() {
        let plan = "# Plan\n\n| a | b |\n|---|---|\n| c | d |\n\n```swift\nlet a = [1]\n```\n"
        #expect(ApprovalCard(permission("ExitPlanMode", ["plan": .string(plan)])).subject == .plan(markdown: plan))
    }

    @Test func everyInvisibleCharacterIsSpelledOutButNotThePartsOfAnEmoji() {
        #expect(
            Wording.revealed("a\u{200B}\u{E0041}\u{A0}\r\u{3164}\u{FE0F}b")
                == "a<U+200B><U+E0041><U+A0><U+D><U+3164><U+FE0F>b")
        #expect(Wording.revealed("⚠️ 👩‍💻 é 日本") == "⚠️ 👩‍💻 é 日本")
    }

    @Test func anAlertOffersAllowOnlyWhereItShowsAll() {
        let read = permission("Read", ["file_path": "/app/NOTES.md"]) { $0.realPath = "/home/.aws/credentials" }
        #expect(Alert.approval(read).detail?.contains("Real file: /home/.aws/credentials") == true)
        #expect(Alert.approval(read).decisions == [.allow, .deny])
        let write = permission("Write", ["file_path": "/a", "content": "x"])
        let emptying = permission("Write", ["file_path": "/a", "content": ""]) { $0.diff = "@@ -1,1 +0,0 @@\n-a\n" }
        let longReason = permission("Bash", ["command": "ls"]) { $0.reason = String(repeating: "why ", count: 80) }
        for unseen in [write, emptying, longReason] { #expect(Alert.approval(unseen).decisions == [.deny]) }
    }

    @Test func aDiffAppliedToTheOldTextGivesTheNewOne() {
        for seed in 0..<300 {
            var random = Seeded(seed)
            let pieces = ["a\n", "b\n", "c\n", "\n", "\u{E9}\n", "e\u{301}\n"]
            let (old, new) = (random.text(from: pieces, upTo: 30), random.text(from: pieces, upTo: 30))
            let lines = [DiffLine](patch: UnifiedDiff.hunks(from: old, to: new)) { $0 }
            let removed = Set(lines.filter { $0.kind == .removed }.compactMap(\.number))
            var result = zip(1..., Wording.lines(of: old)).filter { !removed.contains($0.0) }.map(\.1)
            for line in lines where line.kind == .added { result.insert(line.text, at: (line.number ?? 1) - 1) }
            #expect(Array(result.map { $0 + "\n" }.joined().utf8) == Array(new.utf8), "seed \(seed)")
        }
    }

    @Test(arguments: [
        ("https://me:a/b+c@d@host/r.git", "https://host/r.git"), ("https://token@host:8/r#v1", "https://host:8/r#v1"),
        ("https://me:1234@host/r", "https://host/r"), ("https://host:8/team/r@v1", "https://host:8/team/r@v1"),
        ("git@host:team/r.git", "git@host:team/r.git"),
    ])
    func aLoginIsTakenOutOfAnAddress(typed: String, expected: String) {
        #expect(GitLogin.split(typed).address == expected)
    }
}

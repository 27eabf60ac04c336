import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

struct GoingBackTests {
    private func id(of text: String, in session: Session, _ box: Sandbox) async throws -> String {
        try #require(await box.client.messages(in: session.id).items.last { $0.content == text }).id
    }

    @Test func whatIsRemovedStaysForgottenThroughRestartsAndNoTranscriptIsChanged() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            for prompt in ["One", "Regret", "Later"] { try await box.turn(prompt, in: session) }
            let file = ".claude/projects/\(session.encodedProjectPath ?? "")/\(session.id).jsonl"
            let (follower, before) = (try await box.follow(session), try #require(box.read(file)))
            #expect(
                try await box.client.removeMessages(from: id(of: "Regret", in: session, box), in: session.id) == [
                    "Regret"
                ])
            try await follower.next("reset")
            try await box.restart()
            #expect(try await box.texts(of: session) == ["One", hello])
            #expect(try await box.listed(1).map(\.messageCount) == [2])

            try await box.turn("Two", in: session)
            try await box.restart()
            try await box.turn("Three", in: session)
            #expect(try await box.model.lastPrompts() == ["One", "Two", "Three"])
            #expect(try await box.texts(of: session) == ["One", hello, "Two", hello, "Three", hello])
            #expect(box.read(file)?.hasPrefix(before) == true)
            try await box.hits(0, for: "Regret")
        }
    }

    @Test(arguments: ["One", "Two"]) func goingBackPastClearOrToTheStartLeavesOneSession(from prompt: String)
        async throws
    {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            for prompt in ["One", "Two", "/clear", "Three"] { try await box.turn(prompt, in: session) }
            try await box.client.removeMessages(from: id(of: prompt, in: session, box), in: session.id)
            let kept = prompt == "One" ? [] : ["One"]
            #expect(try await box.texts(of: session) == kept.flatMap { [$0, hello] })
            try await box.turn("Anew", in: session)
            #expect(try await box.model.lastPrompts() == kept + ["Anew"])
            try await box.hits(1, for: "Anew")
            try await box.listed(1)
        }
    }

    @Test(arguments: ["/clear", "/compact"]) func aRetryRightAfterACommandKeepsItsEffect(command: String) async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            for prompt in ["Walrus", "Second", command, "After"] { try await box.turn(prompt, in: session) }
            let follower = try await box.follow(session)
            try await box.client.retry(id(of: hello, in: session, box), in: session.id)
            try await follower.next("done")
            #expect(try await box.model.lastContext().matches(of: /Walrus|"After"/).map(\.output) == ["\"After\""])
            #expect(try await box.texts(of: session).suffix(3) == [command, "After", hello])
        }
    }

    @Test func aRetrySendsThePictureAgainAndOneThatCannotRunRemovesNothing() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            let follower = try await box.follow(session)
            try await box.client.send("Look", to: session.id, attachments: [.init(data: tinyPNG)])
            try await follower.next("done")
            let reply = try await id(of: hello, in: session, box)
            try await box.client.retry(reply, in: session.id)
            try await follower.next("done")
            #expect(try await box.model.lastContext().matches(of: /"image\/png"/).count == 1)
            #expect(try await refusal { try await box.client.retry(reply, in: session.id) }.code == .notFound)

            try await box.client.updateSession(session.id, options: SessionOptions(maxBudgetUSD: 0.0001))
            #expect(
                try await refusal { try await box.client.retry(id(of: hello, in: session, box), in: session.id) }.code
                    == .budgetExhausted)
            #expect(try await box.texts(of: session) == ["Look", hello])
        }
    }

    @Test func filesAreRewoundAfterAPreviewAndNothingGoesBackInMidTurn() async throws {
        let script: Script = ["Write": [.reply(.tool("Write", ["file_path": "new.txt", "content": "a\nb\n"]))]]
        try await Sandbox.run(script) { box in
            let session = try await box.newSession()
            try await box.turn("Write it", in: session)
            try await box.restart()
            let reply = try await id(of: "Done.", in: session, box)
            let preview = try await box.client.previewRewind(to: reply, in: session.id)
            #expect(
                preview.files.map { Rewind.name(of: $0, in: box.project) } == ["new.txt"]
                    && box.read("app/new.txt") == "a\nb\n")
            let rewind = try await box.client.rewindFiles(to: reply, in: session.id)
            #expect(rewind.files == preview.files && rewind.deletions == 2 && box.read("app/new.txt") == nil)

            let saved = Files.names(below: "\(box.home)/.ils/rewound")
            #expect(saved.map { box.read(".ils/rewound/\($0)") } == ["a\nb\n"])

            try await box.client.send("Hold on", to: session.id)
            #expect(
                try await refusal { try await box.client.removeMessages(from: reply, in: session.id) }.code == .conflict
            )
        }
    }

    @Test func aTurnFromBeforeACompactionCanBeRetried() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            for prompt in ["One", "Two", "/compact", "Three"] { try await box.turn(prompt, in: session) }
            let follower = try await box.follow(session)
            try await box.client.retry(id(of: "Two", in: session, box), in: session.id)
            try await follower.next("done")
            #expect(try await box.model.lastPrompts() == ["One", "Two"])
            #expect(try await box.texts(of: session) == ["One", hello, "Two", hello])
        }
    }

    @Test func aForkKeepsWhatItsParentTakesBackAndHandingBackWaitsForTheNextMessage() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            for prompt in ["One", "Two"] { try await box.turn(prompt, in: session) }
            let fork = try await box.client.forkSession(session.id)
            try await box.client.removeMessages(from: id(of: "Two", in: session, box), in: session.id)
            #expect(try await refusal { try await box.client.releaseSession(session.id) }.code == .conflict)
            try await box.turn("Instead", in: session)
            try await box.client.releaseSession(session.id)
            try await box.turn("Aside", in: fork)
            #expect(try await box.model.lastPrompts() == ["One", "Two", "Aside"])
            try await box.listed(2)
        }
    }
}

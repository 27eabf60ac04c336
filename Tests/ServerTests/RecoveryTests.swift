import Foundation
import HostSystem
import ILSKit
import ILSShared
import Testing

struct RecoveryTests {
    enum Mishap: CaseIterable { case controlC, reboot, claudeCrash }

    @Test(arguments: Mishap.allCases)
    func anInterruptedSessionLosesNoMessageAndGoesOn(mishap: Mishap) async throws {
        try await Sandbox.run { box in
            let (session, follower) = try await box.sessionInMidReply()
            for prompt in ["Second", "Third"] { try await box.client.send(prompt, to: session.id) }
            // The CLI writes a moment after it starts. A crash before that makes the first message unsent too.
            let transcript = ".claude/projects/\(try #require(session.encodedProjectPath))/\(session.id).jsonl"
            try await eventually { box.read(transcript)?.contains(#""content":"Hold on"}"#) == true ? true : nil }
            if mishap == .claudeCrash {
                kill(try await box.claudePIDs()[0], SIGKILL)
                try await follower.next("done")
                #expect(follower.events.failures.map(\.code) == [.claudeExited])
            }
            follower.leave()
            try await box.stop(mishap == .reboot ? SIGKILL : SIGINT)
            if mishap == .reboot { try await kill(box.claudePIDs()[0], SIGKILL) }
            #expect(box.printed.contains("Hold on (app): working") == (mishap == .controlC))
            try await box.start()
            #expect(try await box.client.sessions().items.map(\.status) == [.interrupted])
            let messages = try await box.client.messages(in: session.id).items
            #expect(messages.first?.content == "Hold on")
            #expect(messages.filter { $0.delivery == .unsent }.map(\.content) == ["Second", "Third"])
            #expect(messages.count { $0.content == "First half. " } == 1)

            try await box.model.release()
            try await box.turn("Fourth", in: session)
            let prompts = ["Hold on", "Second", "Third", "Fourth"]
            #expect(try await box.model.lastContext().matches(of: /Hold on|Second"|Third|Fourth/).count == 4)
            #expect(try await box.texts(of: session).filter(prompts.contains) == prompts)
            #expect(try await box.status(of: session) == .idle)
        }
    }

    @Test func anUnsentMessageCanBeSentAgainByItsId() async throws {
        try await Sandbox.run { box in
            let (session, _) = try await box.sessionInMidReply()
            let id = UUID()
            try await box.client.send("Queued", to: session.id, messageId: id)
            try await box.restart(SIGINT)
            #expect(try await box.turn("Queued", in: session, id: id).streamedText == hello)
            #expect(try await box.texts(of: session).filter { $0 == "Queued" }.count == 1)
        }
    }

    @Test func aSessionThatIsOpenInTheTerminalIsRefusedAndLaterCaughtUpWith() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            let follower = try await box.follow(session)
            try await box.turn("Phone one", in: session)
            try await follower.next("done")

            let arguments = ["-p", "--resume=\(session.id)", "Hold on in the terminal"]
            async let external = box.command(Sandbox.realCLI, arguments, in: box.project).run(timeout: .seconds(30))
            try await eventually { try await box.model.requests().count == 2 ? true : nil }
            #expect(try await refusal { try await box.client.send("Refused", to: session.id) }.code == .sessionLive)
            try await box.model.release()
            #expect(try await external.exit.status == 0)

            try await follower.next("assistant")
            try await box.turn("Phone two", in: session)
            #expect(
                try await box.model.lastContext().matches(of: /Phone one|Hold on in the terminal|Phone two|Refused/)
                    .count == 3)
            let prompts = try await box.client.messages(in: session.id).items.filter { $0.role == .user }
            #expect(prompts.map(\.content) == ["Phone one", "Hold on in the terminal", "Phone two"])
        }
    }

    @Test func aNoteLeftByADeadProcessWhosePidIsReusedHoldsNothing() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            let note = #"{"pid": \#(box.serverPID), "sessionId": "\#(session.id)", "procStart": "1", "startedAt": 1}"#
            try box.write(note, to: ".claude/sessions/stale.json")
            #expect(try await box.turn("Hi", in: session).streamedText == hello)
        }
    }

    @Test func aTranscriptThatACrashLeftWithoutMessagesDoesNotBlockTheSession() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            let file = ".claude/projects/\(try #require(session.encodedProjectPath))/\(session.id).jsonl"
            try box.write("{\"type\":\"queue-operation\",\"operation\":\"enqueue\"}\n", to: file)
            try await box.turn("Hi", in: session)
            try await box.restart()
            #expect(try await box.texts(of: session) == ["Hi", hello])
        }
    }

    @Test func anUnsentMessageThatIsTakenBackNeverRuns() async throws {
        try await Sandbox.run { box in
            let (session, _) = try await box.sessionInMidReply()
            try await box.client.send("Regretted", to: session.id)
            try await box.restart(SIGINT)
            #expect(try await box.client.takeBackUnsent(in: session.id) == ["Regretted"])
            try await box.restart()
            try await box.turn("Instead", in: session)
            #expect(try await !box.model.lastContext().contains("Regretted"))
        }
    }

    @Test func aSessionWhoseTranscriptWasDeletedSaysSoAndStartsAfresh() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            try await box.turn("Hi", in: session)
            try await box.hits(1, for: "Hi")
            try await box.stop()
            for folder in [".claude/projects", ".ils/kept"] {
                try FileManager.default.removeItem(atPath: "\(box.home)/\(folder)")
            }
            try await box.start()
            #expect(try await box.texts(of: session).first?.contains("transcript is gone") == true)
            try await box.turn("Anew", in: session)
            #expect(try await box.texts(of: session) == ["Anew", hello])
        }
    }
}

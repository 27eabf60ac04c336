import Foundation
import HostSystem
import ILSKit
import ILSShared
import Testing

struct FaultyCLITests {
    private func withScriptedCLI(_ test: (Sandbox, Session) async throws -> Void) async throws {
        try await Sandbox.run { box in
            try box.useScriptedCLI()
        } _: {
            try await test($0, $0.newSession())
        }
    }

    @Test func aTenMegabyteLineInSmallPiecesArrivesWhole() async throws {
        try await withScriptedCLI { box, session in
            let expected = [Block.text(String(repeating: "x", count: 10_000_000))]
            let events = try await box.turn("huge line", in: session)
            let isThere = events.contains {
                if case .assistant(let part) = $0 { part.content == expected } else { false }
            }
            #expect(isThere)
        }
    }

    @Test func aLineOverTheLimitIsSkippedWithANotice() async throws {
        try await withScriptedCLI { box, session in
            let events = try await box.turn("endless line", in: session)
            #expect(events.news.compactMap(\.text) == ["A message over 64 MB was skipped here."])
            #expect(events.results.count == 1)
        }
    }

    @Test func splitCharactersAndUnicodeLineSeparatorsSurvive() async throws {
        try await withScriptedCLI { box, session in
            let text = try await box.turn("split emoji", in: session).streamedText
            #expect(text == "a😀\u{2028}b\u{2029}\u{85}c")
        }
    }

    @Test func linesThatMakeNoSenseCostOnlyThemselves() async throws {
        try await withScriptedCLI { box, session in
            try await box.turn("garbage", in: session)
            #expect(try await box.texts(of: session) == ["garbage", "Cut \u{FFFD} \u{FFFD}"])
        }
    }

    @Test func aUsageLimitIsRelayedAlsoToThoseWhoComeLater() async throws {
        try await withScriptedCLI { box, session in
            let events = try await box.turn("rate limit", in: session)
            #expect(events.failures == [ChatFailure(.rateLimited, "You've hit your limit")])
            let late = try await box.follow(session).events
            #expect(late.news.map(\.resetsAt) == [Date(timeIntervalSince1970: 4_102_444_800)])
            var state = SessionState(status: .error, reason: "You've hit your limit")
            state.limit = UsageLimit(resetsAt: Date(timeIntervalSince1970: 4_102_444_800), willContinue: false)
            #expect(late.last == .state(state))
        }
    }

    @Test func anOldCLIsRunningTotalBecomesACostPerTurn() async throws {
        try await withScriptedCLI { box, session in
            let results = try await box.turn("One", in: session).results + box.turn("Two", in: session).results
            #expect(results.map(\.costUSD) == [0.25, 0.25])
        }
    }

    @Test func whatADyingCLISaidIsPassedOn() async throws {
        try await withScriptedCLI { box, session in
            let failures = try await box.turn("refuse to start", in: session).failures
            #expect(failures.map(\.message) == ["Claude Code exited with status 1: error: unknown option"])
        }
    }

    @Test func withoutClaudeTheServerRunsAndSaysWhatToDoUntilItIsInstalled() async throws {
        try await Sandbox.run {
            $0.environment["ILS_CLAUDE"] = "\($0.home)/claude"
        } _: { box in
            #expect(try await !box.client.health().claudeAvailable)
            #expect(box.printed.contains("no program to run there"))
            let session = try await box.newSession()
            #expect(try await refusal { try await box.turn("Hi", in: session) }.code == .unavailable)
            try FileManager.default.createSymbolicLink(
                atPath: "\(box.home)/claude", withDestinationPath: Sandbox.realCLI)
            #expect(try await box.turn("Hi", in: session).streamedText == hello)
            #expect(try await eventually { try await box.client.health().claudeVersion } == "2.1.358")
        }
    }

    @Test func loggedOutIsSaidInTheStatusAndTheChat() async throws {
        try await Sandbox.run {
            $0.environment["ANTHROPIC_API_KEY"] = nil
        } _: { box in
            #expect(try await box.client.serverStatus().loggedIn == false)
            let session = try await box.newSession()
            let failure = try #require(await box.turn("Hi", in: session).failures.first)
            #expect(failure.code == .notLoggedIn && failure.message.contains("claude auth login"))
            try box.write(#"{"apiKeyHelper": "echo sk-ant-not-a-real-key"}"#, to: ".claude/settings.json")
            #expect(try await box.turn("Logged in now", in: session).streamedText == hello)
            #expect(try await box.claudePIDs(atLeast: 2).count == 2)
        }
    }

    @Test func aLauncherFindsTheInterpreterBesideIt() async throws {
        try await Sandbox.run { box in
            let bin = ".nvm/versions/node/v22.1.0/bin"
            try box.write("#!/usr/bin/env nvm-node\n", to: "\(bin)/claude", mode: 0o700)
            // It does not `exec`, so the CLI is a child of the process that the server starts.
            try box.write("#!/bin/sh\nshift\n'\(Sandbox.realCLI)' \"$@\"\n", to: "\(bin)/nvm-node", mode: 0o700)
            box.environment["ILS_CLAUDE"] = "\(box.home)/\(bin)/claude"
        } _: { box in
            let session = try await box.newSession()
            for prompt in ["One", "Two"] { #expect(try await box.turn(prompt, in: session).streamedText == hello) }
        }
    }

    @Test func aMessageToACLIThatFailsAsItStartsStaysUnsent() async throws {
        try await Sandbox.run { box in
            let result =
                #"{"type":"result","subtype":"error_during_execution","is_error":true,"errors":["No such row"]}"#
            try box.write("#!/bin/sh\ngrep -q '\"role\"'; echo '\(result)'; exit 1\n", to: "claude", mode: 0o700)
            box.environment["ILS_CLAUDE"] = "\(box.home)/claude"
        } _: { box in
            let session = try await box.newSession()
            #expect(try await box.turn("Hi", in: session).failures.first?.message == "No such row")
            #expect(try await box.client.messages(in: session.id).items.map(\.delivery) == [.unsent])
        }
    }
}

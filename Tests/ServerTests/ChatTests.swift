import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Testing

struct ChatTests {
    @Test func aTurnStreamsAndReadsTheSameAfterARestart() async throws {
        let script: Script = ["Work": [.reply(.think("Hm."), .text("Two at once."), .bash("echo a"), .bash("echo b"))]]
        try await Sandbox.run(script) { box in
            let session = try await box.newSession()
            let events = try await box.turn("Work", in: session)
            #expect(events.contains(.streamEvent(.thinking("Hm."))))
            #expect(events.streamedText == "Two at once.Done.")
            #expect(events.toolResults.map(\.content).sorted() == ["a", "b"])
            #expect(events.statuses == [.running, .idle])
            #expect(events.last == .done)

            var live = Timeline(sessionID: session.id)
            for event in events { live.apply(event) }
            try await box.restart()
            let stored = try await box.client.messages(in: session.id).items
            #expect(stored.map(\.id) == live.messages.map(\.id))
            #expect(stored.map(\.blocks) == live.messages.map(\.blocks))
            #expect(try await box.client.session(session.id).messageCount == stored.count)
        }
    }

    @Test func oneProcessStartsWhenTheSessionIsOpenedAndServesEveryTurn() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            let follower = try await box.follow(session)
            let started = try await box.claudePIDs()
            #expect(try await box.model.requests().isEmpty)
            try await box.turn("One", in: session)
            try await box.turn("Two", in: session)
            #expect(try await box.claudePIDs() == started)
            try await eventually { follower.events.results.count == 2 ? true : nil }
        }
    }

    @Test func clientsThatComeLateOrLeaveEarlySeeTheWholeReplyOnce() async throws {
        try await Sandbox.run { box in
            let (session, first) = try await box.sessionInMidReply()
            let (second, third) = (try await box.follow(session), try await box.follow(session))
            second.leave()
            try await box.model.release()
            for follower in [first, third] {
                try await follower.next("done")
                #expect(follower.events.streamedText == "First half. Second half.")
            }
        }
    }

    @Test func costIsPerTurnAcrossACrashAndAFork() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            let first = try #require(await box.turn("One", in: session).results.first)
            #expect(first.costUSD > 0 && first.usage.inputTokens == 1000 && first.usage.outputTokens == 50)
            var later = try await box.turn("Two", in: session).results
            try await box.restart(SIGKILL)
            later += try await box.turn("Three", in: session).results
            later += try await box.turn("Four", in: box.client.forkSession(session.id)).results
            #expect(later.map { ($0.costUSD / first.costUSD * 100).rounded() } == [100, 100, 100])
            #expect(later.map { ($0.totalCostUSD / first.costUSD * 100).rounded() } == [200, 300, 100])
        }
    }

    @Test func aRepeatedMessageIdNeverRunsTwice() async throws {
        try await Sandbox.run { box in
            let (session, id) = (try await box.newSession(), UUID())
            async let one = box.turn("Once", in: session, id: id)
            async let other = box.turn("Once", in: session, id: id)
            #expect(try await [one, other].map(\.streamedText) == [hello, hello])
            try await box.restart()
            #expect(try await box.turn("Once", in: session, id: id).map(\.type) == ["reset", "state", "done"])
            #expect(try await box.model.requests().count == 1)
            #expect(try await box.texts(of: session) == ["Once", hello])
            let elsewhere = try await box.newSession()
            #expect(
                try await refusal { try await box.client.send("Once", to: elsewhere.id, messageId: id) }.code
                    == .conflict)
        }
    }

    @Test func messagesSentDuringATurnWaitInOrderAndKeepTheirIds() async throws {
        try await Sandbox.run { box in
            let (session, follower) = try await box.sessionInMidReply()
            let receipts = [
                try await box.client.send("Second", to: session.id), try await box.client.send("Third", to: session.id),
            ]
            #expect(try await box.client.messages(in: session.id).items.map(\.delivery) == [nil, .queued, .queued])
            try await box.model.release()
            try await follower.next("done")
            try await box.restart()
            let messages = try await box.client.messages(in: session.id).items
            #expect(
                messages.map(\.content) == ["Hold on", "First half. Second half.", "Second", hello, "Third", hello])
            #expect([messages[2].id, messages[4].id] == receipts.map(\.messageId))
        }
    }

    @Test func aMessageSentWhileAToolWaitsJoinsThatTurn() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            let follower = try await box.follow(session)
            try await box.client.send("Touch", to: session.id)
            let asked = try await follower.nextPermission()
            try await box.client.send("Also this", to: session.id)
            try await box.client.answer(asked.requestId, with: PermissionAnswer(.allow))
            try await follower.next("done")
            #expect(follower.events.results.count == 1)
            try await box.restart()
            #expect(try await box.texts(of: session).prefix(2) == ["Touch", "Also this"])
            #expect(try await box.client.messages(in: session.id).items.allSatisfy { $0.delivery == nil })
        }
    }

    @Test(arguments: ["--version", "$(touch pwned); `id` \"q\" \\ \u{0} 😀\r\nnext", "<command-name>/x</command-name>"])
    func aPromptArrivesAsText(prompt: String) async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            try await box.turn(prompt, in: session)
            let quoted = String(decoding: try WireFormat.encoder.encode(prompt), as: UTF8.self)
            #expect(try await box.model.lastContext().contains(quoted))
            try await box.restart()
            #expect(try await box.texts(of: session) == [prompt, hello])
        }
    }

    @Test func clearAndCompactKeepTheSessionAndItsHistory() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            try await box.turn("Zebra", in: session)
            #expect(try await box.turn("/compact", in: session).news.contains { $0.subtype == .compaction })
            try await box.turn("/clear", in: session)
            try await box.restart()
            try await box.turn("Yak", in: session)
            #expect(try await !box.model.lastContext().contains("Zebra"))
            #expect(try await box.client.session(session.id).claudeSessionId != session.id)
            let texts = try await box.texts(of: session)
            #expect(texts == ["Zebra", hello, "Conversation compacted", "/compact", "/clear", "Yak", hello])
        }
    }

    @Test func changesOfModelAndModeReadTheSameLiveAndLoaded() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            let follower = try await box.follow(session)
            try await box.turn("One", in: session)
            try await box.client.updateSession(session.id, options: SessionOptions(model: "sonnet"))
            try await box.client.updateSession(session.id, options: SessionOptions(permissionMode: .plan))
            try await box.turn("Two", in: session)
            try await box.turn("Three", in: session)
            for _ in 1...3 { try await follower.next("done") }
            let loaded = try await box.client.messages(in: session.id).items
            let live = follower.events.reduce(into: Timeline(sessionID: session.id)) { $0.apply($1) }
            #expect(live.messages.map(\.id) == loaded.map(\.id))
            #expect(loaded.filter(\.isPrompt).map(\.content) == ["One", "Two", "Three"])
            #expect(try await box.claudePIDs().count == 1)

            let late = try await box.follow(session).events
            #expect(late.results.isEmpty && late.news.map(\.subtype) == [.lastTurn])
            #expect(late.news.first?.text == live.summary)
        }
    }

    @Test func apiFailuresAndRetriesAreShownAsWhatTheyAre() async throws {
        try await Sandbox.run(["Limit": [.failure(429)], "Break": [.failure(500)]]) { box in
            box.environment["CLAUDE_CODE_MAX_RETRIES"] = "1"
        } _: { box in
            let session = try await box.newSession()
            let events = try await box.turn("Limit", in: session)
            #expect(events.news.filter { $0.subtype == .retry }.map(\.errorStatus) == [429])
            #expect(events.failures.map(\.code) == [.rateLimited])
            #expect(events.failures.first?.message.hasPrefix("The model API is limiting requests.") == true)
            #expect(events.results.map(\.isError) == [true] && events.results.map(\.subtype) == ["error_model_call"])
            #expect(try await box.status(of: session) == .error)
            #expect(try await box.turn("Break", in: session).failures.map(\.code) == [.upstream])
            try await box.turn("Fine", in: session)
            #expect(try await box.status(of: session) == .idle)
            try await box.restart()
            #expect(
                try await box.client.messages(in: session.id).items.map(\.kind) == [nil, .error, nil, .error, nil, nil])
        }
    }

    @Test func toolsThatDidNotSimplyFinishSaySoLiveAndOnDisk() async throws {
        let script: Script = [
            "Later": [.reply(.tool("Bash", ["command": "sleep 1; false", "run_in_background": true]))],
            "Delegate": [
                .reply(.tool("Agent", ["description": "Look", "prompt": "Hi", "subagent_type": "general-purpose"]))
            ],
        ]
        try await Sandbox.run(script) { box in
            let session = try await box.newSession()
            let follower = try await box.follow(session)
            try await box.turn("Touch", in: session, answering: .init(.deny))
            try await follower.next("done")
            try await box.client.send("Touch", to: session.id)
            try await follower.next("permission")
            try await box.client.cancelTurn(in: session.id)
            for prompt in ["Later", "Delegate"] {
                try await box.turn(prompt, in: session)
                try await follower.next {
                    if case .system(let news) = $0, news.subtype == .backgroundTask { true } else { nil }
                }
                try await follower.next("done")
            }
            #expect(follower.events.toolResults.map(\.outcome) == [.denied, .stopped, .inBackground, .inBackground])
            let endings = follower.events.news.filter { $0.subtype == .backgroundTask }.compactMap(\.text)
            #expect(
                endings.first?.contains("failed") == true && endings.last?.wholeMatch(of: /Agent ".+" finished/) != nil)

            try await box.restart()
            let stored = try await box.client.messages(in: session.id).items
            let results = stored.flatMap(\.blocks).compactMap {
                if case .toolResult(let result) = $0 { result } else { nil }
            }
            #expect(results == follower.events.toolResults)
            #expect(stored.filter { $0.kind == .backgroundTask }.map(\.content) == endings)
        }
    }

    @Test func aSlowHookIsWaitedForAndOneThatBlocksAPromptSaysWhy() async throws {
        let hook = { (command: String) in #"[{"hooks": [{"type": "command", "command": "\#(command)"}]}]"# }
        let hooks =
            #"{"SessionStart": \#(hook("touch $HOME/hooked; sleep 5")), "UserPromptSubmit": \#(hook("echo Not today >&2; exit 2"))}"#
        try await Sandbox.run { box in
            try box.write(#"{"hooks": \#(hooks)}"#, to: ".claude/settings.json")
            try box.write(#"{"silenceSeconds": 2}"#, to: ".ils/config.json")
        } _: { box in
            let session = try await box.newSession()
            try await box.client.prepareSession(session.id)
            try await eventually { box.read("hooked") }
            #expect(try await box.turn("Hi", in: session).failures.isEmpty)
            #expect(try await box.texts(of: session).contains { $0.contains("Not today") })
        }
    }
}

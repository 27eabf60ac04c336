import Foundation
import HostSystem
import ILSKit
import ILSShared
import Testing

struct StopTests {
    @Test func stopKeepsThePartialReplyAndReturnsTheQueue() async throws {
        try await Sandbox.run { box in
            let (session, follower) = try await box.sessionInMidReply()
            for prompt in ["Second", "Third"] { try await box.client.send(prompt, to: session.id) }
            let cancellation = try await box.client.cancelTurn(in: session.id)
            #expect(cancellation.cancelled && cancellation.droppedPrompts == ["Second", "Third"])
            try await follower.next("done")
            #expect(follower.events.results.map { [$0.cancelled, $0.isError] } == [[true, false]])
            #expect(try await box.status(of: session) == .idle)
            #expect(try await !box.client.cancelTurn(in: session.id).cancelled)

            try await box.turn("Go on", in: session)
            #expect(try await box.claudePIDs().count == 1)
            try await box.restart()
            #expect(try await box.texts(of: session) == ["Hold on", "First half. ", "Stopped", "Go on", hello])
        }
    }

    @Test func stopRightAfterSendingEndsCleanly() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            try await box.client.send("Hold on", to: session.id)
            #expect(try await box.client.cancelTurn(in: session.id).cancelled)
            #expect(try await box.turn("Next", in: session).streamedText == hello)
        }
    }

    enum Ending: CaseIterable { case stop, delete, controlC, claudeCrash }

    @Test(arguments: Ending.allCases)
    func aRunningToolDoesNotOutliveItsTurn(ending: Ending) async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            let follower = try await box.follow(session)
            try await box.client.send("Sleep", to: session.id)
            try await box.client.answer(follower.nextPermission().requestId, with: PermissionAnswer(.allow))
            let (sleeper, claude) = (try await box.pid(in: "sleeper"), try await box.claudePIDs()[0])
            switch ending {
            case .stop: try await box.client.cancelTurn(in: session.id)
            case .delete: try await box.client.deleteSession(session.id)
            case .controlC: try await box.stop(SIGINT)
            case .claudeCrash:
                try await box.waitUntilRecorded(sleeper)
                kill(claude, SIGKILL)
            }
            try await expectGone(sleeper)
            if ending != .stop { try await expectGone(claude) }
        }
    }

    @Test func anMCPServerAndItsChildEndWithTheirClaude() async throws {
        try await Sandbox.run { box in
            let script = #"sleep 99 >/dev/null & echo $$ $! >>"$HOME/started"; exec "$@""#
            let arguments = ["-c", script, "sh", Sandbox.python, Sandbox.mcpServer]
            _ = try await box.client.addMCPServer(MCPDefinition(name: "tools", command: "/bin/sh", args: arguments))
            let started = { (count: Int) in
                let pids = try await eventually {
                    let pids = (box.read("started") ?? "").split(whereSeparator: \.isWhitespace).compactMap {
                        Int32($0)
                    }
                    return pids.count >= count ? pids : nil
                }
                for pid in pids.suffix(2) { try await box.waitUntilRecorded(pid) }
                return pids
            }
            let (session, _) = try await box.sessionInMidReply()
            let first = try await started(2)
            try await box.client.cancelTurn(in: session.id)
            // This option needs a new process, which resumes the session.
            try await box.client.updateSession(session.id, options: SessionOptions(maxTurns: 5))
            try await box.turn("Next", in: session)
            for pid in first { try await expectGone(pid) }
            let all = try await started(first.count + 2)
            try await box.stop()
            for pid in all { try await expectGone(pid) }
        }
    }

    @Test func aCLIThatIgnoresStopIsKilledWithItsChildren() async throws {
        try await Sandbox.run {
            try $0.useScriptedCLI()
        } _: { box in
            let session = try await box.newSession()
            let follower = try await box.follow(session)
            try await box.client.send("stubborn", to: session.id)
            try await follower.next("streamEvent")
            #expect(try await box.client.cancelTurn(in: session.id).cancelled)
            for pid in try await box.claudePIDs() + [box.pid(in: "in-group"), box.pid(in: "own-group")] {
                try await expectGone(pid)
            }
            try await follower.next("done")
            #expect(follower.events.results.map(\.cancelled) == [true])
            #expect(try await box.status(of: session) == .idle)
            try await box.turn("Next", in: session)
            #expect(try await box.texts(of: session) == ["stubborn", "Never finished", "Next", "ok"])
        }
    }

    @Test func aBackgroundTaskSurvivesStopButNotStopEverything() async throws {
        let background: JSONValue = [
            "command":
                "python3 -c 'import os, time; print(os.getpid(), file=open(\"../sleeper\", \"w\")); time.sleep(99)'",
            "run_in_background": true,
        ]
        try await Sandbox.run(["Serve": [.reply(.tool("Bash", background))]]) { box in
            let session = try await box.newSession()
            #expect(
                try await box.turn("Serve", in: session).contains(
                    .state(SessionState(status: .idle, backgroundTasks: 1))))
            let sleeper = try await box.pid(in: "sleeper")
            #expect(try await !box.client.cancelTurn(in: session.id).cancelled)
            #expect(ProcessIdentity(pid: sleeper) != nil)
            let limit = SessionOptions(maxTurns: 1)
            #expect(
                try await refusal { try await box.client.updateSession(session.id, options: limit) }.code == .conflict)
            #expect(try await box.client.cancelTurn(in: session.id, everything: true).cancelled)
            try await expectGone(sleeper)
        }
    }

    @Test func anIdleProcessIsEndedAndTheSessionGoesOn() async throws {
        try await Sandbox.run {
            try $0.write(#"{"idleSeconds": 1}"#, to: ".ils/config.json")
        } _: { box in
            let session = try await box.newSession()
            try await box.turn("Zebra", in: session)
            try await expectGone(box.claudePIDs()[0])
            #expect(try await box.status(of: session) == .idle)
            try await box.turn("Again", in: session)
            #expect(try await box.model.lastContext().contains("Zebra"))
        }
    }

    @Test func aFrozenCLIIsStoppedDuringAChangeOfModelAndTheSessionGoesOn() async throws {
        try await Sandbox.run { box in
            let (session, _) = try await box.sessionInMidReply()
            let claude = try await box.claudePIDs()[0]
            kill(claude, SIGSTOP)
            let change = Task { [client = box.client] in
                _ = try? await client.updateSession(session.id, options: SessionOptions(model: "haiku"))
            }
            #expect(try await box.client.cancelTurn(in: session.id).cancelled)
            await change.value
            try await expectGone(claude)
            #expect(try await box.turn("Next", in: session).streamedText == hello)
        }
    }

    @Test func aDroppedMessageRunsIfItIsSentAgainWithItsId() async throws {
        try await Sandbox.run { box in
            let ((session, _), id) = (try await box.sessionInMidReply(), UUID())
            try await box.client.send("Second", to: session.id, messageId: id)
            try await box.client.cancelTurn(in: session.id)
            #expect(try await box.turn("Second", in: session, id: id).streamedText == hello)
        }
    }

    @Test func sessionsThatAreOnlyOpenedNeverKeepAMessageOut() async throws {
        try await Sandbox.run {
            try $0.write(#"{"maxProcesses": 1}"#, to: ".ils/config.json")
        } _: { box in
            let (opened, other, wanted) = (
                try await box.newSession(), try await box.newSession(), try await box.newSession()
            )
            try await box.client.prepareSession(opened.id)
            async let opening: Void = box.client.prepareSession(other.id)
            #expect(try await box.turn("Hi", in: wanted).streamedText == hello)
            try await opening
        }
    }

    @Test func whatAnEndedSubagentSpentStillCounts() async throws {
        let script: Script = [
            "Delegate": [
                .reply(
                    .tool("Agent", ["description": "Look", "prompt": "Subtask", "subagent_type": "general-purpose"]))
            ],
            "Subtask": [.reply(.bash("sleep 1")), .reply(.bash("echo more")), .reply(.text("Part", then: "never"))],
        ]
        try await Sandbox.run(script) { box in
            let session = try await box.newSession()
            try await box.client.send("Delegate", to: session.id)
            try await eventually { try await box.model.requests().count == 5 ? true : nil }
            try await box.client.cancelTurn(in: session.id, everything: true)
            let result = try #require(await box.turn("Hi", in: session).results.last)
            #expect(result.totalCostUSD > 4.9 * result.costUSD)
        }
    }
}

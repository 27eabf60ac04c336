import Foundation
import HostSystem
import ILSKit
import ILSShared
import Testing

/// Work that outlives the server.
struct RestartTests {
    private static let devServer: JSONValue = [
        "command": "echo $$ > ../dev-server; exec sleep 99", "run_in_background": true,
    ]
    private static let script: Script = [
        "Serve": [.reply(.tool("Bash", devServer)), .reply(.text("Serving."))],
        "Schedule": [.reply(.tool("CronCreate", ["cron": "0 3 1 1 *", "prompt": "Tick", "recurring": true]))],
        "Steps": Array(repeating: .reply(.bash("true")), count: 7) + [.reply(.text("Almost", then: "."))],
    ]

    @Test func aReplyAQueueAnApprovalATaskAndAJobOutliveTwoRestarts() async throws {
        try await Sandbox.run(Self.script) { box in
            let (idle, asking) = (try await box.newSession(), try await box.newSession())
            try await box.turn("Hi", in: idle)
            for prompt in ["Serve", "Schedule"] { try await box.turn(prompt, in: asking) }
            let devServer = try await box.pid(in: "dev-server")
            try await box.client.send("Touch", to: asking.id)
            let approval = try await eventually { try await box.client.permissions().items.first }
            let (streaming, follower) = try await box.sessionInMidReply()
            for prompt in ["Second", "Third"] { try await box.client.send(prompt, to: streaming.id) }
            let (pids, schedules) = (try await box.claudePIDs(), try await box.client.schedules().items)
            #expect(pids.count == 3 && schedules.map(\.source) == [.claude])

            for signal in [SIGKILL, SIGTERM] {
                try await box.restart(signal)
                #expect(try await box.client.permissions().items.map(\.requestId) == [approval.requestId])
                #expect(try await box.client.schedules().items == schedules)
                let session = try await box.client.session(asking.id)
                #expect(session.status == .waiting && session.backgroundTasks == 1 && session.isLive == nil)
                #expect(try await box.follow(streaming).events.streamedText == "First half. ")
                let queued = try await box.client.messages(in: streaming.id).items.filter { $0.delivery == .queued }
                #expect(queued.map(\.content) == ["Second", "Third"])
                try await expectGone(pids[0])
            }

            try await box.client.answer(approval.requestId, with: PermissionAnswer(.allow))
            try await follower.next("reset")
            try await box.model.release()
            for session in [asking, streaming] {
                try await eventually { try await box.status(of: session) == .idle ? true : nil }
            }
            let replies = ["Hold on", "First half. Second half.", "Second", hello, "Third", hello]
            #expect(try await box.texts(of: streaming) == replies)
            #expect(box.read("app/made") == "x" && ProcessIdentity(pid: devServer) != nil)
            #expect(try await box.model.requests().count == 1 + 6 + 3)
            #expect(try await box.claudePIDs() == pids)
            let unit = try #require(await box.client.session(idle.id).totalCostUSD)
            let cost = try #require(await box.client.session(asking.id).totalCostUSD)
            #expect((cost / unit).rounded() == 6)

            try await box.stop()
            #expect(box.printed.contains("1 background task · 1 scheduled job"))
            #expect(try await box.ils("stop", "--all").contains("Ending what is running"))
            for pid in pids + [devServer] { try await expectGone(pid) }
            #expect(try Files.names(in: "\(box.home)/.ils/processes").isEmpty)
        }
    }

    @Test(arguments: ["rm output", ": > output", "echo nonsense >> output"])
    func aDamagedOutputFileEndsThatTurnAndNoOther(damage: String) async throws {
        try await Sandbox.run { box in
            let (damaged, other) = (try await box.sessionInMidReply().0, try await box.sessionInMidReply().0)
            try await box.stop()
            let folder = "\(box.home)/.ils/processes/\(damaged.id)"
            _ = try await box.command("/bin/sh", ["-c", damage], in: folder).run(timeout: .seconds(10))
            try await box.start()
            try await eventually { try await box.status(of: damaged) == .interrupted ? true : nil }
            #expect(try await box.status(of: other) == .running)
            try await expectGone(box.claudePIDs()[0])
        }
    }

    @Test func aProcessWhoseFolderLostItsTrustMeanwhileIsEndedAndKeepsItsQueue() async throws {
        try await Sandbox.run { box in
            let (session, _) = try await box.sessionInMidReply()
            for prompt in ["Second", "Third"] { try await box.client.send(prompt, to: session.id) }
            try await box.stop()
            // Both ILS and Claude Code remember the answer.
            let script = """
                import os, sqlite3
                sqlite3.connect('.ils/state.db').executescript('DELETE FROM trusted_folders')
                os.remove('.claude.json')
                """
            _ = try await box.command(Sandbox.python, ["-c", script]).run(timeout: .seconds(10))
            try await box.start()
            try await expectGone(box.claudePIDs()[0])
            try await eventually { try await box.status(of: session) == .interrupted ? true : nil }
            let unsent = try await box.client.takeBackUnsent(in: session.id)
            #expect(unsent == ["Second", "Third"])
        }
    }

    @Test func aKilledTurnIsChargedForEveryCallAndGoesOnOnce() async throws {
        try await Sandbox.run(Self.script) { box in
            let session = try await box.newSession()
            let unit = try #require(await box.turn("Hi", in: session).results.first).costUSD
            let calls = { Int(((try await box.client.session(session.id).totalCostUSD ?? 0) / unit).rounded()) }
            try await box.turn("Serve", in: session)
            try await box.client.send("Steps", to: session.id)
            try await eventually { try await calls() == 1 + 2 + 7 ? true : nil }
            kill(try await box.claudePIDs()[0], SIGKILL)
            try await eventually { try await box.status(of: session) == .interrupted ? true : nil }

            // Opening it resumes the CLI, which reports the lost task.
            try await box.follow(session).next("done")
            #expect(try await box.status(of: session) == .interrupted)

            for _ in 0..<2 { try await box.client.continueSession(session.id) }
            try await eventually { try await box.status(of: session) == .idle ? true : nil }
            #expect(try await box.texts(of: session).count { $0.hasPrefix("Continue") } == 1)
            #expect(try await calls() == 11)
        }
    }

    @Test func claudesJobKeepsItsProcessUntilItIsCancelledAndStaysCancelled() async throws {
        try await Sandbox.run(Self.script) {
            try $0.write(#"{"idleSeconds": 1}"#, to: ".ils/config.json")
        } _: { box in
            let (session, plain) = (try await box.newSession(), try await box.newSession())
            try await box.turn("Schedule", in: session)
            try await box.turn("Hi", in: plain)
            let pids = try await box.claudePIDs()
            try await expectGone(pids[1])
            #expect(ProcessIdentity(pid: pids[0]) != nil)

            let job = try #require(await box.client.schedules().items.first)
            #expect(job.prompt == "Tick" && job.cron == "0 3 1 1 *" && job.sessionId == session.id)
            #expect(
                try await refusal { try await box.client.updateSchedule(job.id, with: job.request) }.code == .conflict)
            try await box.client.deleteSchedule(job.id)
            try await expectGone(pids[0])
            try await box.turn("Hi", in: session)
            #expect(try await box.client.schedules().items.isEmpty)
        }
    }

    @Test func effortAndFastModeReachTheModelAndOutlastTheProcess() async throws {
        try await Sandbox.run { box in
            let fast = try #require(await box.client.models().first { $0.supportsFastMode == true })
            #expect(try await refusal { try await box.newSession(SessionOptions(effort: "huge")) }.code == .validation)
            let session = try await box.newSession(SessionOptions(model: fast.id, effort: "low", fastMode: true))
            func settings() async throws -> [JSONValue?] {
                try await box.turn("Hi", in: session)
                let request = try await box.model.requests().last
                return [request?["output_config"]?["effort"], request?["speed"]]
            }
            #expect(try await settings() == ["low", "fast"])
            try await box.turn("/effort max", in: session)
            try await eventually { try await box.client.session(session.id).effort == "max" ? true : nil }
            try await box.restart()
            #expect(try await settings() == ["max", "fast"])
            _ = try await box.client.updateSession(session.id, options: SessionOptions(effort: "high", fastMode: false))
            #expect(try await settings() == ["high", nil])
        }
    }

    @Test func aQueuedMessageIsTakenBackWhereverItWaits() async throws {
        try await Sandbox.run { box in
            let (session, follower) = try await box.sessionInMidReply()
            var ids: [String] = []
            for prompt in ["In the CLI", "Kept", "In ILS"] {
                ids.append(try await box.client.send(prompt, to: session.id).messageId)
            }
            #expect(try await box.client.takeBackQueued(ids[2], in: session.id) == "In ILS")
            #expect(try await box.client.takeBackQueued(ids[0], in: session.id) == "In the CLI")
            // As from the outbox of a phone that never got the acknowledgement.
            try await box.client.send("In ILS", to: session.id, messageId: #require(UUID(uuidString: ids[2])))
            try await box.model.release()
            try await follower.next("done")
            #expect(try await box.model.lastPrompts() == ["Hold on", "Kept"])
            #expect(try await box.texts(of: session) == ["Hold on", "First half. Second half.", "Kept", hello])
            #expect(try await refusal { try await box.client.takeBackQueued(ids[1], in: session.id) }.code == .conflict)
        }
    }
}

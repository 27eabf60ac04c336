import Foundation
import HostSystem
import ILSKit
import ILSPresentation
import ILSShared
import Testing

struct UsageTests {
    @Test func eachReplyCountsOnceWithItsFinalFigures() async throws {
        try await Sandbox.run { box in
            let (session, fork) = try (HandMadeSession(in: box), HandMadeSession(in: box))
            for output in [3, 3, 150] { try session.reply("a", id: "with", output: output, ["requestId": "r"]) }
            for output in [3, 3] { try session.reply("b", id: "without", output: output) }
            try await box.usage(output: 153)
            try session.reply("b", id: "without", output: 150)
            try fork.reply("a", id: "with", output: 3)
            try session.subagent(in: box, file: "%/subagents/agent-1").reply("b", id: "without", output: 150)
            try HandMadeSession(in: box, folder: "/orphan").subagent(in: box, file: "agent-2").reply("c", output: 7)
            try session.reply(
                block: ["type": "text", "text": "No response requested."], output: 99, model: "<synthetic>")
            let report = try await box.usage(output: 307, by: .project)
            #expect(report.groups.map(\.key) == [box.project, "/orphan"] && report.totals.inputTokens == 3)
            #expect(report.costUSD == nil && report.unpricedModels == ["claude-a"])
            unlink(session.path)
            try await box.stop()
            unlink("\(box.home)/.ils/index.db")
            try await box.start()
            try await box.listed(1)
            #expect(try await box.client.usage(by: .project) == report)
        }
    }

    @Test func daysFollowTheTimeZoneAndOldCostsAreTheRecordedOnes() async throws {
        try await Sandbox.run { box in
            let evening = try #require(WireFormat.date(from: "2026-03-01T18:20:00Z"))
            let session = try HandMadeSession(in: box, at: evening)
            try session.reply(
                block: ["type": "text", "text": "a"], output: 1, model: "old", ["costUSD": .number(0.25)])
            session.date += 900
            try session.reply("b", output: 20)
            let models = try await box.usage(output: 21, by: .model).groups
            #expect(models.map(\.key) == ["claude-a", "old"] && models.map(\.costUSD) == [nil, 0.25])
            for (zone, days) in [("UTC", ["2026-03-01"]), ("Asia/Kolkata", ["2026-03-01", "2026-03-02"])] {
                #expect(
                    try await box.client.usage(by: .day, timeZone: #require(TimeZone(identifier: zone))).groups.map(
                        \.key) == days)
            }
            #expect(try await box.client.usage(by: .day, from: evening + 60).totals.outputTokens == 20)
            let day: ILSClient.Query = ["from": "2026-03-01", "to": "2026-03-01", "timeZone": "Asia/Kolkata"]
            #expect(try await box.client.call(Routes.usage, query: day).totals.outputTokens == 1)
            for (name, value) in ["by": "week", "from": "2026-02-30", "timeZone": "../../etc/passwd"] {
                let error = try await refusal { try await box.client.call(Routes.usage, query: [name: value]) }
                #expect(error.code == .validation && error.reason.contains(name))
            }
        }
    }

    @Test func theRealCLIsCostCountsOnceAcrossResumesAndForks() async throws {
        try await Sandbox.run { box in
            let session = try await box.newSession()
            var spent = 0.0
            func run(_ session: Session) async throws {
                spent += try await box.turn("Go", in: session).results.map(\.costUSD).reduce(0, +)
                let header = try await box.client.session(session.id).totalCostUSD ?? 0
                let own = try await box.client.usage(by: .session).groups.first { $0.sessionId == session.id }
                #expect(abs((own?.costUSD ?? 0) - header) < 1e-9 && own?.isEstimate == false)
                try await box.client.releaseSession(session.id)
            }
            try await run(session)
            try await run(session)
            for _ in 0..<2 { try await run(box.client.forkSession(session.id)) }
            try await run(session)
            try await box.restart()
            try await box.listed(3)
            #expect(spent > 0)
            let recorded = try #require(await box.usage(output: 250).costUSD)
            #expect(abs(recorded - spent) < 1e-9)
            // Without what ILS was told at the time, the transcripts alone give the same.
            try await box.stop()
            unlink("\(box.home)/.ils/usage.db")
            try await box.start()
            try await box.listed(3)
            let recounted = try await box.usage(output: 250)
            #expect(abs((recounted.costUSD ?? 0) - spent) < 1e-9 && recounted.isEstimate == false)
        }
    }
}

import Foundation
import HostSystem
import ILSHistory
import ILSServices
import ILSShared
import Testing

@testable import ILSChat

/// Schedules and usage limits, with the scripted CLI and a clock that the test moves.
struct ScheduleTests {
    private let clock = ManualTime()

    private func wait(at location: SourceLocation = #_sourceLocation, _ holds: () async throws -> Bool) async throws {
        try #require(await waitUntil(within: .seconds(20)) { (try? await holds()) == true }, sourceLocation: location)
    }

    private func session(in services: Services, _ options: SessionOptions = SessionOptions()) async throws -> String {
        var request = NewSession(settings: SessionChange(options: options))
        request.trust = true
        return try await services.chat.sessions.create(request).id
    }

    private func prompts(of sessionID: String, in services: Services) async throws -> [String] {
        try await services.chat.messages.messages(in: sessionID, .last(100)).items.filter(\.isPrompt).map(\.content)
    }

    @Test func downtimeGivesOneRunWhichNoLaterOneOverlapsAndALostFolderPausesIt() async throws {
        try await withScratchFolder { home in
            try Files.makePrivateFolder("\(home)/app")
            try await withScriptedServices(in: home, clock: clock) { services in
                var request = ScheduleRequest(prompt: "two approvals", path: "~/app", cron: "@hourly")
                request.trust = true
                _ = try await services.chat.schedules.create(request)
            }
            clock.advance(by: .seconds(10 * 3600))
            try await withScriptedServices(in: home, clock: clock) { services in
                let (schedules, catalog) = (services.chat.schedules, services.history.catalog)
                var news = services.history.news.listen().makeAsyncIterator()
                #expect(catalog.hasWork)
                for _ in 0..<2 { await schedules.startDueRuns() }
                #expect(catalog.records.count == 1)

                try await wait { services.chat.approvals.waiting.count == 2 }
                clock.advance(by: .seconds(2 * 3600))
                await schedules.startDueRuns()
                #expect(catalog.records.count == 1)

                for id in ["first", "second"] {
                    try await services.chat.service.answer(id, with: PermissionAnswer(.allow))
                }
                try await wait { catalog.records.allSatisfy { !$0.status.isBusy } }
                Files.discard("\(home)/app")
                await schedules.startDueRuns()
                let paused = try #require(await schedules.list().first)
                #expect(paused.isPaused == true && paused.problem?.contains("app") == true && !catalog.hasWork)
                while let (item, _, _) = await news.next() { if case .scheduleBlocked = item { break } }
            }
        }
    }

    @Test func aMessageForLaterIsSentOnceEvenIfTheServerDiesBeforeNotingThat() async throws {
        try await withScratchFolder { home in
            try await withScriptedServices(in: home, clock: clock) { services in
                let (id, schedules) = (try await session(in: services), services.chat.schedules)
                let schedule = try await schedules.create(
                    ScheduleRequest(prompt: "Later", sessionId: id, at: clock.now + 5))
                services.startSchedules()
                try await wait {
                    clock.advance(by: .milliseconds(100))
                    return await schedules.list().isEmpty
                }
                #expect(clock.uptime >= .seconds(5))
                try await schedules.save(schedule)
                try await wait { await schedules.list().isEmpty }
                #expect(try await prompts(of: id, in: services) == ["Later"])
            }
        }
    }

    @Test func sessionsThatWaitForALimitGoOnInTurnOnceAndWithinTheirBudgetsAfterARestart() async throws {
        try await withScratchFolder { home in
            var ids: [String] = []
            try await withScriptedServices(in: home, clock: clock) { services in
                let automatic = SessionOptions(continuesAfterLimit: true)
                let spent = SessionOptions(maxBudgetUSD: 0.2, continuesAfterLimit: true)
                for options in [spent, automatic, SessionOptions(), SessionOptions()] {
                    let id = try await session(in: services, options)
                    _ = try await services.chat.service.send(
                        Prompt(prompt: "limit for an hour", messageId: nil), to: id)
                    try await wait { services.history.catalog.session(id)?.limit != nil }
                    clock.advance(by: .seconds(1))
                    ids.append(id)
                }
                _ = try await services.chat.service.continueSession(ids[2], afterLimit: true)
                await services.chat.schedules.continueNextSession()
                #expect(await services.chat.schedules.list().compactMap(\.sessionId) == Array(ids.prefix(3)))
            }
            clock.advance(by: .seconds(2 * 3600))
            try await withScriptedServices(in: home, clock: clock) { services in
                let catalog = services.history.catalog
                services.startSchedules()
                try await wait {
                    #expect(catalog.records.count { $0.status == .running } <= 1)
                    return !catalog.hasWork
                }
                for (id, count) in zip(ids, [1, 2, 2, 1]) {
                    #expect(try await prompts(of: id, in: services).count == count)
                }
            }
        }
    }
}

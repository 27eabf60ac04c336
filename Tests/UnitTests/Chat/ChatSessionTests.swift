import Foundation
import HostSystem
import ILSCore
import ILSServices
import ILSShared
import Testing

@testable import ILSChat

/// A session in this process, with the scripted CLI and a clock that the test moves.
struct ChatSessionTests {
    private let clock = ManualTime()

    private func withSession(_ test: (ChatSession) async throws -> Void) async throws {
        try await withScratchFolder { home in
            try await withScriptedServices(in: home, clock: clock) { services in
                var request = NewSession(settings: SessionChange())
                request.trust = true
                try await test(services.chat.service.session(services.chat.sessions.create(request).id))
            }
        }
    }

    private func send(_ prompt: String, to session: ChatSession, until status: SessionStatus) async throws {
        _ = try await session.send(prompt, with: [], id: Identifier.make())
        try await wait(for: status, in: session)
    }

    private func wait(for status: SessionStatus, in session: ChatSession) async throws {
        try #require(await waitUntil(within: .seconds(20)) { await session.live.state.status == status })
    }

    @Test func anIdleProcessEndsAfterTenMinutes() async throws {
        try await withSession { session in
            try await send("Hi", to: session, until: .idle)
            #expect(await session.hasProcess)
            #expect(await clock.hasSleeper(for: .seconds(600)))
            clock.advance(by: .seconds(600))
            #expect(await waitUntil(within: .seconds(20)) { await !session.hasProcess })
        }
    }

    @Test func anUnusedSessionLeavesMemoryAndComesBackWhole() async throws {
        try await withScratchFolder { home in
            try await withScriptedServices(in: home, clock: clock) { services in
                var request = NewSession(settings: SessionChange())
                request.trust = true
                let id = try await services.chat.sessions.create(request).id
                var open = OpenSessions()
                open[id] = try await services.chat.service.session(id)
                try await send("Hi", to: #require(open[id]), until: .idle)
                #expect(
                    await waitUntil(within: .seconds(20)) {
                        clock.advance(by: .seconds(600))
                        return open[id] == nil
                    })
                #expect(try await services.chat.sessions.session(id).firstPrompt == "Hi")
            }
        }
    }

    @Test func anApprovalAndABackgroundTaskOutlastTheIdleTimer() async throws {
        try await withSession { session in
            try await send("two approvals", to: session, until: .waiting)
            await session.freeResources()
            try #require(await waitUntil(within: .seconds(20)) { await session.questions.toolCalls.count == 2 })
            for id in ["first", "second"] { try await session.answer(id, with: PermissionAnswer(.allow)) }
            try await wait(for: .idle, in: session)
            #expect(await session.live.messages.last?.content == "first:allow second:allow")

            await session.handle(.backgroundTasks(count: 1))
            await session.freeResources()
            #expect(await session.hasProcess)
        }
    }

    @Test func aSilentCLIIsEndedAndTheMessageIsKept() async throws {
        try await withSession { session in
            try await send("silence", to: session, until: .running)
            #expect(await clock.hasSleeper(for: .seconds(30)))
            clock.advance(by: .seconds(30))
            try await wait(for: .error, in: session)
            #expect(await session.live.messages.first?.delivery == .unsent)
            #expect(await !session.hasProcess)
        }
    }

    @Test func stopDoesNotWaitForAnOperationThatIsStuck() async throws {
        try await withSession { session in
            try await send("two approvals", to: session, until: .waiting)
            let (release, releaser) = AsyncStream<Void>.makeStream()
            let (isHeld, isStopped) = (Locked(false), Locked(false))
            async let stuck: Void = session.operations.withLock { _ in
                isHeld.withLock { $0 = true }
                for await _ in release {}
            }
            await waitUntil(within: .seconds(20)) { isHeld.withLock { $0 } }
            let stopping = Task {
                let result = await session.cancel(everything: false)
                isStopped.withLock { $0 = result.cancelled }
            }
            #expect(await waitUntil(within: .seconds(20)) { isStopped.withLock { $0 } })
            releaser.finish()
            _ = await (stuck, stopping.value)
        }
    }

    @Test func aMessageThatWasOnItsWayAtAStopIsRefusedAndCanBeSentAgain() async throws {
        try await withSession { session in
            let (id, stopCount) = (Identifier.make(), await session.stopCount)
            _ = await session.cancel(everything: false)
            let refusal = await #expect(throws: APIError.self) {
                try await session.operations.withLock {
                    try await session.send("Hi", with: [], id: id, afterStop: stopCount, $0)
                }
            }
            #expect(refusal?.code == .conflict)
            _ = try await session.send("Hi", with: [], id: id)
            try await wait(for: .idle, in: session)
            #expect(await session.live.messages.map(\.content) == ["Hi", "ok"])
        }
    }

    @Test func aMessageThatComesDuringAStopRunsAfterIt() async throws {
        try await withSession { session in
            try await send("two approvals", to: session, until: .waiting)
            async let stop = session.cancel(everything: false)
            try #require(await waitUntil(within: .seconds(20)) { await session.turn.stop != nil })
            try await send("Next", to: session, until: .idle)
            #expect(await stop.droppedPrompts ?? [] == [])
            #expect(await session.live.messages.suffix(2).map(\.content) == ["Next", "ok"])
        }
    }
}

extension ChatSession {
    fileprivate var hasProcess: Bool { process != nil }
}

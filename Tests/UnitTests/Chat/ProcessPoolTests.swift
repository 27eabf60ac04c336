import HostSystem
import ILSShared
import Testing

@testable import ILSChat

struct ProcessPoolTests {
    private let clock = ManualTime()
    private let evicted = Locked<[String]>([])

    private func start(_ id: String, in pool: ProcessPool, isIdle: Bool) async throws {
        try await pool.acquire(for: id) { [evicted] in
            evicted.withLock { $0.append(id) }
            pool.release(id)
        }
        pool.note(id, isIdle: isIdle)
        clock.advance(by: .seconds(1))
    }

    @Test func theProcessThatHasBeenIdleLongestMakesRoomAndAWorkingOneNever() async throws {
        let pool = ProcessPool(limit: 3, clock: clock)
        try await start("working", in: pool, isIdle: false)
        try await start("used again", in: pool, isIdle: true)
        try await start("unused", in: pool, isIdle: true)
        pool.note("used again", isIdle: true)
        for id in ["fourth", "fifth"] { try await start(id, in: pool, isIdle: false) }
        #expect(evicted.withLock { $0 } == ["unused", "used again"])

        let refusal = await #expect(throws: APIError.self) { try await start("sixth", in: pool, isIdle: false) }
        #expect(refusal?.reason.contains("limit of 3") == true)
    }

    @Test func aProcessThatGetsWorkWhileItIsEvictedStays() async throws {
        let pool = ProcessPool(limit: 1, clock: clock)
        try await pool.acquire(for: "first") { pool.note("first", isIdle: false) }
        pool.note("first", isIdle: true)
        await #expect(throws: APIError.self) { try await start("second", in: pool, isIdle: false) }
    }

    @Test func theIdleTimerFiresOnceAfterTheLastRestart() async {
        let (timer, firings) = (IdleTimer(timeout: .seconds(10), clock: clock), Locked(0))
        timer.restart { firings.withLock { $0 += 1 } }
        #expect(await clock.hasSleeper(for: .seconds(10)))
        clock.advance(by: .seconds(7))
        timer.restart { firings.withLock { $0 += 1 } }
        clock.advance(by: .seconds(3))
        #expect(await clock.hasSleeper(for: .seconds(7)) && firings.withLock { $0 } == 0)
        clock.advance(by: .seconds(7))
        #expect(await waitUntil(within: .seconds(20)) { firings.withLock { $0 } == 1 } && !timer.isRunning)
    }
}

import Dispatch
import HostSystem
import Testing

struct OffloadTests {
    @Test func stuckCallsHoldUpNeitherEachOtherNorAnyTask() async {
        let (started, release) = (Locked(0), DispatchSemaphore(value: 0))
        await withTaskGroup(of: Void.self) { group in
            for _ in 0..<100 {
                group.addTask {
                    await offload {
                        started.withLock { $0 += 1 }
                        _ = release.wait(timeout: .now() + 30)
                    }
                }
            }
            #expect(await waitUntil(within: .seconds(20)) { started.withLock { $0 } == 100 })
            for _ in 0..<100 { release.signal() }
        }
    }
}

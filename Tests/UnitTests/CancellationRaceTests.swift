import Foundation
import HostSystem
import Testing

@testable import ILSChat

struct CancellationRaceTests {
    /// Cancelling holds the task's lock and waking it holds the subscription's, and each must not wait for the other.
    @Test func cancellingAReaderJustAsItIsWokenNeverDeadlocks() async throws {
        let event = NumberedEvent(id: 1, .done)
        let rounds = Locked(0)
        let racing = Task {
            await offload {
                for round in 0..<5000 {
                    let subscription = Subscription(startingWith: [])
                    let reader = Task { await subscription.next() }
                    usleep(UInt32(round % 50))
                    DispatchQueue.concurrentPerform(iterations: 2) { side in
                        if side == 0 { reader.cancel() } else { _ = subscription.offer(event) }
                    }
                    rounds.withLock { $0 += 1 }
                }
            }
        }
        try #require(await waitUntil(within: .seconds(60)) { rounds.withLock { $0 } == 5000 })
        await racing.value
    }
}

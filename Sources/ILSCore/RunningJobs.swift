import Foundation
import HostSystem
import ILSShared

/// The long-running jobs in progress. A job belongs to the server, so it continues when its client disconnects.
package final class RunningJobs: Sendable {
    package typealias Report = @Sendable (_ step: String) -> Void

    private let changes: ChangeSignal
    private let jobs = Locked<[SetupJob]>([])
    private let cancellers = Locked<[String: @Sendable () -> Void]>([:])

    package init(changes: ChangeSignal) { self.changes = changes }

    /// Oldest first. `CoreServices.changes` is posted whenever this changes.
    package var running: [SetupJob] { jobs.withLock { $0 } }

    package func run<Value: Sendable>(
        _ title: String, subject: String, _ work: @escaping @Sendable (Report) async throws -> Value
    ) async throws -> Value {
        let id = Identifier.make()
        update { $0.append(SetupJob(id: id, subject: subject, title: title, step: "Waiting", startedAt: Date())) }
        let task = Task {
            try await work { step in
                self.update { jobs in
                    if let index = jobs.firstIndex(where: { $0.id == id }) { jobs[index].step = step }
                }
            }
        }
        cancellers.withLock { $0[id] = { task.cancel() } }
        defer {
            cancellers.withLock { $0[id] = nil }
            update { $0.removeAll { $0.id == id } }
        }
        return try await task.value
    }

    package func cancelAll() async {
        for cancel in cancellers.withLock({ Array($0.values) }) { cancel() }
        await waitUntil(within: .seconds(3)) { running.isEmpty }
    }

    private func update(_ change: (inout [SetupJob]) -> Void) {
        jobs.withLock(change)
        changes.post()
    }
}

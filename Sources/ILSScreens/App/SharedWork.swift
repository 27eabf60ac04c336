import Foundation

/// One task shared by concurrent callers. Cancelling a caller ends its wait, but not the task.
@MainActor
final class SharedWork<Value: Sendable> {
    private var task: Task<Void, Never>?
    private var waiters: [UUID: CheckedContinuation<Value, any Error>] = [:]

    func value(of work: @escaping @MainActor () async throws -> Value) async throws -> Value {
        try Task.checkCancellation()
        task = task ?? Task { await run(work) }
        let id = UUID()
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { waiters[id] = $0 }
        } onCancel: {
            Task { @MainActor in self.waiters.removeValue(forKey: id)?.resume(throwing: CancellationError()) }
        }
    }

    /// Ends the work, and gives its callers this error.
    func cancel(with error: any Error) {
        task?.cancel()
        finish(with: .failure(error))
    }

    private func run(_ work: @MainActor () async throws -> Value) async {
        let result: Result<Value, any Error>
        do { result = .success(try await work()) } catch { result = .failure(error) }
        if !Task.isCancelled { finish(with: result) }
    }

    private func finish(with result: Result<Value, any Error>) {
        let waiting = waiters.values
        (task, waiters) = (nil, [:])
        for waiter in waiting { waiter.resume(with: result) }
    }
}

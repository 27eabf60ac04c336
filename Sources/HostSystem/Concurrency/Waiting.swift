/// Checks a condition every few milliseconds until it holds or the time is up, and says which.
@discardableResult
package func waitUntil(
    within limit: Duration, isolation: isolated (any Actor)? = #isolation, _ condition: () async -> Bool
) async -> Bool {
    let deadline = ContinuousClock.now + limit
    while await !condition() {
        guard ContinuousClock.now < deadline else { return false }
        // In a task of its own, so that a cancelled caller waits instead of spinning.
        await Task { try? await Task.sleep(for: .milliseconds(5)) }.value
    }
    return true
}

/// Runs the jobs side by side until one returns, then cancels the others and waits for them.
package func untilFirstReturns(_ jobs: (@Sendable () async -> Void)...) async {
    await withTaskGroup(of: Void.self) { group in
        for job in jobs { group.addTask(operation: job) }
        await group.next()
        group.cancelAll()
    }
}

/// The task's value, or nil if the time is up first. The task goes on, which suits work that cannot be cancelled.
package func value<Value: Sendable>(of task: Task<Value, Never>, within limit: Duration) async -> Value? {
    let (outcomes, report) = AsyncStream<Value>.makeStream()
    Task { report.yield(await task.value) }
    let timer = Task {
        try await Task.sleep(for: limit)
        report.finish()
    }
    defer { timer.cancel() }
    return await outcomes.first { _ in true }
}

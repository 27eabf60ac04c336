import Foundation

/// Where the server's rules get the time from, so that a test can move it instead of waiting.
package protocol TimeSource: Sendable {
    /// The wall clock, for times that are stored or shown.
    var now: Date { get }
    /// The time since some fixed moment. Unlike `now`, it never jumps.
    var uptime: Duration { get }

    /// Throws `CancellationError` if the task is cancelled first.
    func sleep(for duration: Duration) async throws
}

package struct SystemTime: TimeSource {
    private let start = ContinuousClock.now

    package init() {}

    package var now: Date { Date() }
    package var uptime: Duration { start.duration(to: .now) }

    package func sleep(for duration: Duration) async throws { try await Task.sleep(for: duration) }
}

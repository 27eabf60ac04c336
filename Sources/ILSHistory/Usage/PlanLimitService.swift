import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Keeps what Claude Code last said about a subscription's limits. Any task may call it.
package final class PlanLimitService: Sendable {
    private static let key = "planLimits"
    /// Other machines and apps use the plan too, so an older report is renewed when someone looks at it.
    private static let lifetime = 300.0

    private let claude: ClaudeService
    private let preferences: StoredPreferences
    private let changes: ChangeSignal
    private let clock: any TimeSource
    private let limits: Locked<PlanLimits>
    private let askedAt = Locked(Date.distantPast)

    init(claude: ClaudeService, preferences: StoredPreferences, changes: ChangeSignal, clock: any TimeSource)
        async throws
    {
        (self.claude, self.preferences, self.changes, self.clock) = (claude, preferences, changes, clock)
        limits = Locked(try await preferences.value(of: Self.key) ?? PlanLimits())
    }

    /// It never waits for Claude Code. `CoreServices.changes` is posted when a newer report has come.
    package func current() -> PlanLimits {
        var current = limits.withLock { $0 }
        if (current.updatedAt ?? .distantPast) + Self.lifetime < clock.now { renew() }
        current.windows.removeAll { $0.resetsAt.map { $0 <= clock.now } == true }
        return current.windows.isEmpty ? PlanLimits() : current
    }

    /// A report may name only some of the windows.
    package func note(_ windows: [PlanWindow]) {
        guard !windows.isEmpty else { return }
        limits.withLock { limits in
            let newest = Dictionary((limits.windows + windows).map { ($0.id, $0) }) { $1 }
            limits.windows = newest.values.sorted { $0.id < $1.id }
            limits.updatedAt = clock.now
            preferences.enqueue(Self.key, limits)
        }
        changes.post()
    }

    private func renew() {
        let isDue = askedAt.withLock { askedAt in
            guard askedAt + Self.lifetime < clock.now else { return false }
            askedAt = clock.now
            return true
        }
        guard isDue else { return }
        Task { if await claude.status().hasPlan { note(try await claude.planWindows()) } }
    }
}

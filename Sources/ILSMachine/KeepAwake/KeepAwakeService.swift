import HostSystem
import ILSCore
import ILSHistory
import ILSPresentation
import ILSShared

/// Keeps the machine awake while a session works or waits, or something is scheduled.
///
/// The system's sleep inhibitor holds its lock while it runs a `cat` that reads from a pipe of ours. The echo shows
/// that the lock was granted, and however the server ends, the pipe closes and the lock is released.
///
/// The actor owns the reported state, the task that watches sessions and the task that runs the inhibitor. `turns`
/// serializes the switching in `set` and `close`. The two tasks do not take it, and interleave at every `await`.
package actor KeepAwakeService {
    /// Lets the alert about a turn's end go out before the machine sleeps.
    private static let linger = Duration.seconds(3)

    private let catalog: SessionCatalog
    private let settings: ServiceSettings
    private let children: ChildProcesses
    private let preferences: StoredPreferences
    private let clock: any TimeSource
    private let turns = AsyncLock()
    private var watch: Task<Void, Never>?
    private var hold: Task<Void, Never>?
    private var state = KeepAwake()

    init(
        catalog: SessionCatalog, settings: ServiceSettings, preferences: StoredPreferences, children: ChildProcesses,
        clock: any TimeSource
    ) {
        (self.catalog, self.settings, self.preferences) = (catalog, settings, preferences)
        (self.children, self.clock) = (children, clock)
    }

    package var status: KeepAwake { state }

    /// Turning it on starts the inhibitor at once, so that a failure shows while the user is still there.
    package func set(isOn: Bool) async throws -> KeepAwake {
        try await preferences.set(.keepAwake, isOn: isOn)
        await turns.withLock {
            await turnOff()
            if isOn { turnOn() }
        }
        await waitUntil(within: .seconds(10)) { !state.isOn || state.isHolding || state.problem != nil }
        return state
    }

    func resume() async throws { if try await preferences.isOn(.keepAwake) { turnOn() } }

    package func close() async { await turns.withLock { await turnOff() } }

    private func turnOn() {
        state.isOn = true
        let changes = catalog.changes.listen()
        hold = Task { await keepHolding() }
        watch = Task {
            await adjust()
            for await _ in changes { await adjust() }
            await release()
        }
    }

    private func turnOff() async {
        watch?.cancel()
        await watch.take()?.value
        state = KeepAwake()
    }

    private func adjust() async {
        if hold != nil, !catalog.hasWork { try? await clock.sleep(for: Self.linger) }
        if !catalog.hasWork {
            await release()
        } else if hold == nil {
            hold = Task { await keepHolding() }
        }
        // Throttle, since sessions change many times a second.
        try? await clock.sleep(for: .milliseconds(250))
    }

    private func release() async {
        hold?.cancel()
        await hold.take()?.value
    }

    private func keepHolding() async {
        repeat {
            let problem = await holdOnce()
            state.isHolding = false
            if !Task.isCancelled { state.problem = problem }
        } while (try? await clock.sleep(for: .seconds(30))) != nil
    }

    /// Returns why it ended.
    private func holdOnce() async -> String {
        let program = SleepInhibitor.program
        guard let command = await settings.command(program, SleepInhibitor.arguments + ["/bin/cat"], in: "/")
        else { return "`\(program)` is not installed." }
        do {
            let exit = try await children.run(command, input: [0x0A]) { _, _ in
                (state.isHolding, state.problem) = (true, nil)
            }
            let words = Wording.oneLine(exit.errors, limit: 300)
            return "`\(program)` stopped: \(words.isEmpty ? "status \(exit.status)" : words)"
        } catch {
            return "\(error)"
        }
    }
}

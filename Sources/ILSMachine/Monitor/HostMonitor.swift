import Foundation
import HostSystem
import ILSShared

/// Samples the machine when asked, and shares each sample among all who ask. It has no timer of its own.
///
/// It owns the recent samples and the last read of the counters. `sampling` serializes `sample()` across its awaits, so
/// concurrent callers wait and then share the fresh sample. Everything else interleaves at every `await`.
package actor HostMonitor {
    private static let interval = Duration.seconds(2)
    /// A sample is reused for this long.
    private static let freshness = Duration.milliseconds(1500)
    /// An older read is not used as the baseline, since it would average over a time in which nobody watched.
    private static let longestSpan = Duration.seconds(5)
    private static let shortestSpan = Duration.milliseconds(250)

    private let home: String
    private let sampling = AsyncLock()
    private var lastReading: MachineReading?
    private var samples: [SystemMetrics] = []

    init(home: String) { self.home = home }

    package func sample() async throws -> SystemMetrics {
        try await sampling.withLock {
            let age = lastReading?.takenAt.duration(to: .now) ?? Self.longestSpan
            if age < Self.freshness, let last = samples.last { return last }
            let before = if age < Self.longestSpan, let lastReading { lastReading } else { try await firstReading() }
            let now = try await read()
            let sample = Self.sample(from: before, to: now)
            lastReading = now
            samples = samples.filter { $0.sampledAt > sample.sampledAt - SystemMetrics.chartSpan } + [sample]
            return sample
        }
    }

    /// The samples of the last minutes, up to a fresh one. There are none for the times when nobody watched.
    package func recent() async throws -> [SystemMetrics] {
        _ = try await sample()
        return samples
    }

    /// Hands over the recent samples and then new ones, until its task is cancelled or `receive` throws.
    package func follow(_ receive: @Sendable (SystemMetrics) async throws -> Void) async throws {
        for sample in try await recent() { try await receive(sample) }
        while true {
            try await Task.sleep(for: Self.interval)
            try await receive(sample())
        }
    }

    private func firstReading() async throws -> MachineReading {
        let reading = try await read()
        try await Task.sleep(for: Self.shortestSpan)
        return reading
    }

    private func read() async throws -> MachineReading {
        try await offload { [home] in try MachineReading(diskHolding: home) }
    }

    private static func sample(from before: MachineReading, to now: MachineReading) -> SystemMetrics {
        let seconds = before.takenAt.duration(to: now.takenAt) / .seconds(1)
        // A counter can start again, as when an interface goes away.
        let rate = { (old: Int, new: Int) in Int(Double(max(0, new - old)) / seconds) }
        let busy = Double(now.ticks.busy - before.ticks.busy) / Double(max(1, now.ticks.all - before.ticks.all))
        return SystemMetrics(
            sampledAt: Date(), cpu: (min(max(busy, 0), 1) * 1000).rounded() / 10, cores: now.cores,
            memory: .init(used: now.memory.used, total: now.memory.total),
            disk: .init(used: now.disk.used, total: now.disk.total),
            network: .init(
                received: rate(before.traffic.received, now.traffic.received),
                sent: rate(before.traffic.sent, now.traffic.sent)),
            loadAverage: now.loadAverage.map { ($0 * 100).rounded() / 100 })
    }
}

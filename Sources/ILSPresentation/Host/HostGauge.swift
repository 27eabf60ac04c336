import Foundation
import ILSShared

extension SystemMetrics {
    /// How far back a chart reaches, in seconds.
    package static let chartSpan: TimeInterval = 120
}

/// One figure of the host monitor, with its recent past.
public struct HostGauge: Equatable, Identifiable, Sendable {
    public struct Column: Equatable, Identifiable, Sendable {
        /// Its place from the left.
        public let id: Int
        /// From 0 to 1. Nil where no sample was taken.
        public let share: Double?

        /// A sample of zero still shows, unlike a missing one.
        public var height: Double { share.map { max($0, 0.03) } ?? 0 }
    }

    public static let explanation = "The last two minutes. Samples are taken only while someone is watching."
    static let columnCount = 60

    public let id: String
    public let value: String
    public let detail: String
    public let tone: Tone
    public let columns: [Column]

    public var title: String { id }

    /// Takes the samples oldest first. Returns no gauges if there are no samples.
    package static func all(from samples: [SystemMetrics]) -> [HostGauge] {
        guard let now = samples.last else { return [] }
        let slots = slots(for: samples)
        let columns = { (measure: (SystemMetrics) -> Double) in
            slots.enumerated().map { Column(id: $0, share: $1.map { min(max(measure($0), 0), 1) }) }
        }
        let spaces = [("Memory", \SystemMetrics.memory), ("Disk", \.disk)].map { title, space in
            let (used, total) = (now[keyPath: space].used, now[keyPath: space].total)
            return HostGauge(
                id: title, value: Wording.percent(100 * now[keyPath: space].share),
                detail: "\(Wording.bytes(used)) of \(Wording.bytes(total))",
                tone: now[keyPath: space].share >= 0.9 ? .warning : .neutral,
                columns: columns { $0[keyPath: space].share })
        }
        let rates = [("Network in", \SystemMetrics.network.received), ("Network out", \.network.sent)].map {
            title, rate in
            let peak = slots.compactMap { $0?[keyPath: rate] }.max() ?? 0
            return HostGauge(
                id: title, value: "\(Wording.bytes(now[keyPath: rate]))/s", detail: "Peak \(Wording.bytes(peak))/s",
                tone: .neutral, columns: columns { Double($0[keyPath: rate]) / Double(max(peak, 1)) })
        }
        let cpu = HostGauge(
            id: "CPU", value: Wording.percent(now.cpu), detail: Wording.count(now.cores, "core"), tone: .neutral,
            columns: columns { $0.cpu / 100 })
        let loads = now.loadAverage.map { String(format: "%.2f", $0) }
        let highestLoad = max(Double(now.cores), slots.compactMap { $0?.loadAverage.first }.max() ?? 0, 1)
        let load = HostGauge(
            id: "Load", value: loads.first ?? "", detail: "5, 15 min: " + loads.dropFirst().joined(separator: ", "),
            tone: .neutral, columns: columns { ($0.loadAverage.first ?? 0) / highestLoad })
        return [cpu, load] + spaces + rates
    }

    /// One for each sample, the newest last, and empty ones for a time without samples.
    private static func slots(for samples: [SystemMetrics]) -> [SystemMetrics?] {
        let step = SystemMetrics.chartSpan / Double(columnCount)
        var slots = [SystemMetrics?](repeating: nil, count: columnCount)
        for (before, sample) in zip([nil] + samples.map(\.sampledAt), samples) {
            let pause = min(before.map(sample.sampledAt.timeIntervalSince) ?? 0, SystemMetrics.chartSpan)
            slots += Array(repeating: nil, count: pause > 2.5 * step ? Int(pause / step) - 1 : 0) + [sample]
        }
        return slots.suffix(columnCount)
    }
}

extension SystemMetrics.Space {
    fileprivate var share: Double { Double(used) / Double(max(total, 1)) }
}

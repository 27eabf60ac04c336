import Foundation
import ILSPresentation
import ILSShared

/// What the widget shows: what the app or a push last said of each machine.
public struct Glance: Codable, Equatable, Sendable {
    package struct Machine: Codable, Equatable, Sendable {
        package let id: String
        package var name: String
        package var work = WorkSummary()
        package var updatedAt = Date.distantPast
        package var windows: [PlanWindow] = []

        package init(id: String, name: String) { (self.id, self.name) = (id, name) }
    }

    package var machines: [Machine] = []

    public init() {}

    /// How many sessions need the user.
    public var needs: Int { total.waiting + total.unread }
    public var headline: String { machines.isEmpty ? "Open ILS to pair" : total.headline }
    public var detail: String { Wording.facts(machines.count > 1 ? neediest?.name : nil, total.detail) }
    /// The oldest report that adds to a count. Nil before the first report.
    public var updatedAt: Date? {
        machines.filter { $0.work != WorkSummary() }.map(\.updatedAt).min() ?? machines.map(\.updatedAt).max()
    }
    public var link: URL? { neediest.flatMap { Self.link(toMachine: $0.id) } }
    /// The times at which `limit(at:)` changes by itself.
    public var resets: [Date] { machines.flatMap(\.windows).compactMap(\.resetsAt).sorted() }

    /// The plan's limit that is nearest to being reached.
    public func limit(at time: Date) -> PlanWindow? {
        machines.flatMap(\.windows).filter { $0.resetsAt ?? .distantFuture > time }.max {
            $0.usedPercent < $1.usedPercent
        }
    }

    public static func link(toMachine id: String) -> URL? { URL(string: "ils://home?machine=\(id)") }

    /// Pushes can arrive late and out of order.
    package mutating func note(_ work: WorkSummary, of id: String, at time: Date) {
        guard let index = machines.firstIndex(where: { $0.id == id }), machines[index].updatedAt <= time else { return }
        (machines[index].work, machines[index].updatedAt) = (work, time)
    }

    private var total: WorkSummary { machines.map(\.work).reduce(WorkSummary(), +) }
    private var neediest: Machine? {
        machines.max {
            ($0.work.waiting, $0.work.unread, $0.work.working) < ($1.work.waiting, $1.work.unread, $1.work.working)
        }
    }
}

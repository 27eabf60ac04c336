import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// Tokens and cost for a period, by day in the phone's time zone.
@MainActor @Observable
public final class UsageModel {
    public struct Selection: Equatable, Sendable {
        public var period = UsagePeriod.month
        public var grouping = UsageGrouping.day

        fileprivate var cacheName: String { "usage-\(period.rawValue)-\(grouping.rawValue)" }
    }

    /// Changing it clears the figures, so that they never show under the wrong labels.
    public var selection = Selection() {
        didSet { if selection != oldValue { (chart, state) = (nil, .loading) } }
    }
    public private(set) var chart: UsageChart?
    public private(set) var state = LoadState.loading

    private let workspace: Workspace

    public init(in workspace: Workspace) { self.workspace = workspace }

    /// Shows what was loaded last time, then keeps it fresh until its task is cancelled. Run it for each selection.
    public func run() async {
        let asked = selection
        if let cached: UsageReport = await workspace.cache.load(asked.cacheName), state == .loading {
            show(cached, for: asked)
        }
        await workspace.keepFresh { [self] in await refresh() }
    }

    public func refresh() async {
        let asked = selection
        do {
            let report = try await workspace.connection.perform {
                try await $0.usage(by: asked.grouping, from: asked.period.start(in: .current))
            }
            workspace.cache.save(report, as: asked.cacheName)
            show(report, for: asked)
        } catch {
            if asked == selection { state.fail(with: error) }
        }
    }

    private func show(_ report: UsageReport, for asked: Selection) {
        guard asked == selection else { return }
        let isEmpty = report.groups.isEmpty
        chart = isEmpty ? nil : UsageChart(report, by: asked.grouping, period: asked.period, in: .current)
        state = isEmpty ? .empty(.usage) : .loaded
    }
}

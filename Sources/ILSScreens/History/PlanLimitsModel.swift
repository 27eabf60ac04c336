import ILSKit
import ILSShared
import Observation

/// How much of the plan's limits is used, for Home and Usage.
@MainActor @Observable
public final class PlanLimitsModel {
    private let fetched: Fetched<PlanLimits>

    public init(in workspace: Workspace) { fetched = Fetched(in: workspace) }

    /// Nil while Claude Code reports none.
    public var limits: PlanLimits? { fetched.value?.windows.isEmpty == false ? fetched.value : nil }

    public func run() async { await fetched.run { try await $0.planLimits() } }
}

import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The counts, the quick actions and the latest changes on Home.
@MainActor @Observable
public final class DashboardModel {
    public let changes: Listing<ConfigChange>

    package let stats: Fetched<Stats>
    private let alerts: Fetched<AlertSettings>
    private let workspace: Workspace

    public init(in workspace: Workspace) {
        self.workspace = workspace
        stats = Fetched(in: workspace)
        alerts = Fetched(in: workspace)
        changes = Listing(in: workspace)
    }

    /// Nil until the counts have loaded.
    public var tiles: [StatTile]? { stats.value?.tiles }
    public var tilesState: LoadState { stats.state }

    /// Says that alerts are off, until a test alert has arrived.
    public var alertsNotice: String? { alerts.value?.offNotice }

    public func setUpAlerts() { workspace.navigation.path.append(.alerts) }

    public func refreshTiles() async { await stats.refresh() }

    public func run() async {
        async let counting: Void = stats.run(cachedAs: "stats") { try await $0.stats() }
        async let checking: Void = alerts.run { try await $0.alertSettings() }
        await changes.run(
            .init(name: "activity", empty: .configHistory) { client, _, _ in
                let latest = try await client.activity(limit: 10).items
                return Findings(items: latest, total: latest.count, hasMore: false)
            })
        _ = await (counting, checking)
    }

    /// Handles pull-to-refresh.
    public func rescan() async {
        await workspace.recent.rescan()
        await stats.refresh()
        await alerts.refresh()
        await changes.refresh()
    }

    public func open(_ target: DashboardTarget) {
        let link: DeepLink =
            switch target {
            case .projects: .destination(.projects)
            case .sessions: .destination(.sessions)
            case .skills: .destination(.skills)
            case .mcp: .destination(.mcp)
            case .plugins: .destination(.plugins)
            case .skillSearch: .setup(.skillSearch())
            case .marketplace: .setup(.pluginOffers)
            case .settings: .sheet(.editor(.settings(.user)), over: .settings)
            }
        workspace.navigation.follow(link)
    }
}

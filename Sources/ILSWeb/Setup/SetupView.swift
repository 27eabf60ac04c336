import Foundation
import ILSCore
import ILSPresentation
import ILSSetup
import ILSShared

/// Which live part of the set-up a page shows.
enum SetupView: String, Codable, Sendable {
    /// The counts, and then the latest changes.
    case dashboard
    /// The foot of a page: the jobs under way, and an undo for what has just been done.
    case activity

    private static let undoSeconds = 20.0

    func regions(dashboard: DashboardService, history: ConfigHistoryService, jobs: RunningJobs) async throws -> [Region]
    {
        let stats = try await dashboard.stats()
        let window = Window(limit: 10)
        let changes = try await self == .dashboard ? history.activity(window) : history.list(window)
        switch self {
        case .dashboard: return [HomePage.tiles(stats), HomePage.changes(changes)]
        case .activity: return [Self.activity(jobs.running, latest: changes.items.first, stats: stats)]
        }
    }

    private static func activity(_ jobs: [SetupJob], latest: ConfigChange?, stats: Stats) -> Region {
        // A page refetches its list whenever this region changes. `mark` makes it change with the configuration.
        let health = stats.mcpServers.summary ?? ""
        let mark = "\(latest?.id ?? "") \(stats.skills.total) \(health) \(stats.plugins.total)"
        var fragments = [Fragment("mark", Tag.span(.data("mark", mark)))]
        fragments += jobs.map { job in
            Fragment(job.id, Component.banner(job.progressText, tone: .neutral) { Tag.span(.class("spinner")) })
        }
        if jobs.isEmpty, let latest, !latest.isOutside, -latest.createdAt.timeIntervalSinceNow < undoSeconds {
            fragments.append(Fragment(latest.id, undoBar(for: latest)))
        }
        return Region("setup-activity", fragments)
    }

    private static func undoBar(for change: ConfigChange) -> HTML {
        Component.banner(change.summary, tone: .active) {
            change.undoButton
            Tag.button(.class("icon-button"), .data("dismisses"), .aria("label", "Dismiss")) {
                Icon.cross.html
            }
        }
    }
}

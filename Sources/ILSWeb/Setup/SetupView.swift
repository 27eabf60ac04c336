import Foundation
import ILSPresentation
import ILSServices
import ILSShared

/// Which live part of the set-up a page shows.
enum SetupView: String, Codable, Sendable {
    /// The counts, and then the latest changes.
    case dashboard
    /// The foot of a page: the jobs under way, and an undo for what has just been done.
    case activity

    private static let undoSeconds = 20.0

    func regions(from services: Services) async throws -> [Region] {
        let stats = try await services.setup.dashboard.stats()
        let (history, window) = (services.setup.history, Window(limit: 10))
        let changes = try await self == .dashboard ? history.activity(window) : history.list(window)
        switch self {
        case .dashboard: return [HomePage.tiles(stats), HomePage.changes(changes)]
        case .activity: return [Self.activity(services.setup.jobs.running, latest: changes.items.first, stats: stats)]
        }
    }

    private static func activity(_ jobs: [SetupJob], latest: ConfigChange?, stats: Stats) -> Region {
        // A page fetches its own list again whenever this region changes. The mark makes it change with the set-up.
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

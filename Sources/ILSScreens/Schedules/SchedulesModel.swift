import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// Everything that will run later.
@MainActor @Observable
public final class SchedulesModel {
    public let schedules: Fetched<[Schedule]>
    private let workspace: Workspace

    public init(in workspace: Workspace) {
        schedules = Fetched(in: workspace)
        self.workspace = workspace
    }

    public var state: LoadState { schedules.value?.isEmpty == true ? .empty(.schedules) : schedules.state }

    public func run() async { await schedules.run(cachedAs: "schedules") { try await $0.schedules().items } }

    public func add() { workspace.navigation.present(.newSchedule(sessionID: nil)) }

    public func edit(_ schedule: Schedule) { workspace.navigation.present(.schedule(schedule)) }

    public func open(sessionID: String) { workspace.navigation.openChat(sessionID) }

    public func togglePause(of schedule: Schedule) async {
        var request = schedule.request
        request.isPaused = schedule.isPaused != true
        _ = await workspace.attempt {
            try await $0.updateSchedule(schedule.id, with: request)
        } onceTrusted: { [self] in
            await togglePause(of: schedule)
        }
        await schedules.refresh()
    }

    public func askToRemove(_ schedule: Schedule) {
        workspace.confirmation.ask(schedule.removalQuestion, button: "Remove") { [self] in
            await workspace.attempt { try await $0.deleteSchedule(schedule.id) }
            await schedules.refresh()
        }
    }
}

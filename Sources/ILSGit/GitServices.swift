import ILSCore
import ILSHistory

/// Builds the parts of this module: snapshots, review, undo, checks, commits, shipping and worktrees.
package struct GitServices: Sendable {
    package let service: GitService
    package let recorder: TurnRecorder
    package let review: ReviewService
    package let comments: CommentService
    package let undo: UndoService
    package let commands: ProjectCommandService
    package let checks: CheckService
    package let shipping: ShippingService
    package let pullRequests: PullRequestService
    package let worktrees: WorktreeService
    package let messenger = Messenger()
    let pruning: SnapshotPruning

    package init(core: CoreServices, history: HistoryServices) async throws {
        let snapshots = Snapshots(data: core.folder, settings: core.settings, trust: history.trust, clock: core.clock)
        let (turns, reviews) = (TurnStore(database: core.database), ReviewStore(database: core.database))
        service = GitService(settings: core.settings, projects: history.projects, trust: history.trust)
        recorder = TurnRecorder(snapshots: snapshots, store: turns, catalog: history.catalog, clock: core.clock)
        review = ReviewService(snapshots: snapshots, turns: turns, reviews: reviews, git: service)
        comments = CommentService(reviews: reviews, messenger: messenger)
        undo = UndoService(review: review, clock: core.clock)
        commands = ProjectCommandService(database: core.database, projects: history.projects)
        shipping = ShippingService(git: service, recorder: recorder)
        pullRequests = PullRequestService(
            git: service, data: core.folder, children: core.children, messenger: messenger)
        worktrees = WorktreeService(git: service, recorder: recorder, data: core.folder)
        pruning = SnapshotPruning(
            snapshots: snapshots, turns: turns, reviews: reviews, clock: core.clock, log: core.log)
        checks = try await CheckService(
            tools: .init(settings: core.settings, children: core.children, trust: history.trust, clock: core.clock),
            store: RunStore(database: core.database), commands: commands, recorder: recorder, catalog: history.catalog,
            news: history.news, messenger: messenger)
    }

    /// Removes old snapshots until its task is cancelled.
    package func run() async { await pruning.run() }

    /// Stops the commits, merges and checks in progress. Each commit still reports its real outcome.
    package func shutDown(endsWork: Bool) async {
        async let checksStopped: Void = checks.shutDown(endsWork: endsWork)
        await service.writes.shutDown()
        await checksStopped
    }
}

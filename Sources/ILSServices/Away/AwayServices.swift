/// What reaches a user who has left the desk: alerts, and the prompts of terminal sessions.
package struct AwayServices: Sendable {
    package let hook: HookService
    package let prompts: TerminalPrompts
    package let alerts: AlertService
    package let viewers = Viewers()
    private let catalog: SessionCatalog
    private let watching: Task<Void, Never>

    init(
        context: ChatContext, database: StateDatabase, chat: ChatService, recorder: ChangeRecorder,
        inspector: SetupInspector
    ) {
        catalog = context.catalog
        hook = HookService(
            folder: context.folder, settings: context.settings, database: database, recorder: recorder,
            inspector: inspector)
        alerts = AlertService(context: context, database: database)
        prompts = TerminalPrompts(context: context, chat: chat, alerts: alerts, viewers: viewers)
        let watcher = SessionWatcher(context: context, alerts: alerts, viewers: viewers)
        watching = Task { await watcher.run() }
    }

    /// Whether any session works or waits, here or in a terminal. `Services.changes` is posted when that changes.
    var isAnySessionBusy: Bool { catalog.isAnySessionBusy }

    func close() async {
        watching.cancel()
        await watching.value
    }
}

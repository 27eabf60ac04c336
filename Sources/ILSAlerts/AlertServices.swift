import HostSystem
import ILSAccess
import ILSChat
import ILSCore
import ILSGit
import ILSHistory

/// Builds the parts of this module: which events become alerts, and where they are sent.
package struct AlertServices: Sendable {
    package let service: AlertService
    package let viewers: Viewers
    package let work: WorkCounter
    private let rules: AlertRules

    /// Subscribes to session events at once, and starts handling them when `run` is called.
    package init(
        core: CoreServices, history: HistoryServices, approvals: PendingApprovals, checks: CheckService,
        addresses: AddressBook
    )
        async
    {
        let push = PushService(
            database: core.database, preferences: core.preferences, environment: core.settings.environment,
            changes: core.changes, clock: core.clock)
        work = WorkCounter(catalog: history.catalog, approvals: approvals, clock: core.clock)
        service = AlertService(
            push: push, apns: APNsService(signer: APNsSigner(core: core), core: core, work: work),
            preferences: core.preferences,
            sender: AlertSender(http: core.http, clock: core.clock, log: core.log), addresses: addresses,
            changes: core.changes, log: core.log)
        viewers = Viewers(clock: core.clock)
        rules = AlertRules(
            news: history.news.listen(), library: history.library, approvals: approvals, checks: checks,
            alerts: service,
            ledger: await AlertLedger(preferences: core.preferences),
            viewers: viewers,
            clock: core.clock, log: core.log)
    }

    /// Returns when its task is cancelled.
    package func run() async {
        await untilFirstReturns({ await rules.run() }, { await LiveActivities(service: service.apns).run() })
    }

    /// Whether an alert can be sent, or someone may be looking at the session.
    package func canReachUser(about sessionID: String) async -> Bool {
        (try? await service.settings())?.hasChannel == true || viewers.attention(to: sessionID).mayLast
    }
}

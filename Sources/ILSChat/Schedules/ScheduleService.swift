import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSHistory
import ILSPresentation
import ILSShared

/// Everything that will run later: ILS's schedules, Claude's own jobs, and sessions that wait for a usage limit.
///
/// It owns ILS's schedules. The other two kinds belong to their sessions, and are read from the catalog. `changing`
/// serializes edits and the starts of runs, so a schedule that has been deleted or paused starts nothing.
package actor ScheduleService {
    let store: ScheduleStore
    let sessions: SessionService
    let chat: ChatService
    let catalog: SessionCatalog
    let news: SessionNews
    let clock: any TimeSource
    let log: Log
    let changing = AsyncLock()
    private(set) var schedules: [String: Schedule]
    /// By the id of a schedule or a session: when to try again after a temporary failure.
    var retryTimes: [String: Date] = [:]
    /// The session that was continued after a usage limit, for as long as that turn runs.
    var lastContinued: String?

    init(
        store: ScheduleStore, sessions: SessionService, chat: ChatService, catalog: SessionCatalog, news: SessionNews,
        clock: any TimeSource, log: Log
    ) async throws {
        (self.store, self.sessions, self.chat, self.catalog) = (store, sessions, chat, catalog)
        (self.news, self.clock, self.log) = (news, clock, log)
        schedules = Dictionary(try await store.all().map { ($0.id, $0) }) { $1 }
        lastContinued = try await store.lastContinued()
        announceChange()
    }

    /// Soonest first, and paused ones last.
    package func list(sessionID: String? = nil) -> [Schedule] {
        let records = sessionID.map { catalog.storedRecord($0).map { [$0] } ?? [] } ?? catalog.recordsWithWork
        let own = schedules.values.filter { sessionID == nil || $0.sessionId == sessionID }
        return (own + records.flatMap(\.schedules)).map(shown).sorted {
            ($0.nextRunAt ?? .distantFuture, $0.id) < ($1.nextRunAt ?? .distantFuture, $1.id)
        }
    }

    package func schedule(_ id: String) throws -> Schedule {
        let id = try Identifier.parse(id, as: "schedule id")
        guard let found = list().first(where: { $0.id == id }) else {
            throw APIError(.notFound, "There is no schedule with this id. It may have run already.")
        }
        return found
    }

    /// A repeated id replaces its schedule, since the client may have changed the form after a lost answer.
    package func create(_ request: ScheduleRequest) async throws -> Schedule {
        let id = try request.id.map { try Identifier.parse($0, as: "id") } ?? Identifier.make()
        return try await changing.withLock {
            guard schedules[id] != nil || schedules.count < ScheduleRules.limit else {
                throw APIError(.conflict, "The limit of \(ScheduleRules.limit) schedules is reached. Delete one first.")
            }
            return shown(try await save(checked(request, id: id)))
        }
    }

    package func update(_ id: String, with request: ScheduleRequest) async throws -> Schedule {
        try await changing.withLock {
            guard let old = schedules[try schedule(id).id] else {
                throw APIError(.conflict, "This can be cancelled, but not changed.")
            }
            // A request that only pauses is not checked, so that it works whatever has happened to the folder.
            var new = old
            new.isPaused = true
            if request == new.request {
                (new.nextRunAt, new.problem) = (nil, nil)
            } else {
                new = try await checked(request, id: old.id)
            }
            return shown(try await save(new))
        }
    }

    package func delete(_ id: String) async throws {
        let found = try await changing.withLock {
            let found = try schedule(id)
            if schedules[found.id] != nil { try await remove(found.id) }
            return found
        }
        guard let sessionID = found.sessionId, let record = catalog.storedRecord(sessionID) else { return }
        if found.isAfterLimit == true {
            _ = try await chat.continueSession(sessionID, afterLimit: false)
        } else if let job = record.jobs.first(where: { record.scheduleID(of: $0) == found.id }) {
            try await chat.session(sessionID).cancel(job)
        }
    }

    @discardableResult
    func save(_ schedule: Schedule) async throws -> Schedule {
        try await store.save(schedule)
        (schedules[schedule.id], retryTimes[schedule.id]) = (schedule, nil)
        announceChange()
        return schedule
    }

    func remove(_ id: String) async throws {
        try await store.remove(id)
        (schedules[id], retryTimes[id]) = (nil, nil)
        announceChange()
    }

    private func announceChange() { catalog.update(hasSchedules: schedules.values.contains { $0.nextRunAt != nil }) }

    /// Refuses now whatever would keep the first run from starting.
    private func checked(_ request: ScheduleRequest, id: String) async throws -> Schedule {
        let firstRun = try ScheduleRules.check(request, now: clock.now)
        var schedule = Schedule(id: id, prompt: request.prompt)
        (schedule.at, schedule.cron, schedule.lastRun) = (request.at, request.cron, schedules[id]?.lastRun)
        schedule.timeZone = request.timeZone ?? request.cron.map { _ in TimeZone.current.identifier }
        (schedule.isPaused, schedule.nextRunAt) = request.isPaused == true ? (true, nil) : (nil, firstRun)
        if let sessionID = request.sessionId {
            let session = try await chat.session(sessionID)
            try await session.checkWritable()
            if request.trust == true { _ = try await sessions.trust(session.record.path) }
            try await sessions.supervisor.checkFolder(session.record.path)
            try await sessions.supervisor.checkBudget(of: session.record)
            schedule.sessionId = session.id
        } else {
            (schedule.path, schedule.worktree, schedule.options) = (request.path, request.worktree, request.options)
            var new = schedule.newSession
            new.trust = request.trust
            let draft = try await sessions.draft(new, id: id)
            if request.worktree == true { try await sessions.git.worktrees.checkCanMake(for: draft.path) }
            (schedule.path, schedule.options) = (draft.path, request.options == nil ? nil : draft.options)
        }
        return schedule
    }

    private func shown(_ schedule: Schedule) -> Schedule {
        var shown = schedule
        shown.sessionTitle = schedule.sessionId.flatMap(catalog.session)?.title
        shown.lastRun?.status = schedule.lastRun.flatMap { catalog.session($0.sessionId) }?.status
        if schedule.sessionId.flatMap(catalog.storedRecord)?.deletedAt != nil {
            shown.problem = "Its session is in the trash, so it cannot run. Restore that first."
        } else if schedule.nextRunAt.map({ $0 <= clock.now }) == true, isStillRunning(schedule) {
            shown.problem = "It waits for its last run to finish."
        }
        return shown
    }
}

extension Schedule {
    var newSession: NewSession {
        var new = NewSession(path: path, settings: SessionChange(options: options ?? SessionOptions()))
        (new.worktree, new.needsTrust) = (worktree, true)
        return new
    }
}

extension SessionRecord {
    fileprivate func scheduleID(of job: ScheduledJob) -> String { Identifier.derived(from: "job:\(id):\(job.id)") }

    /// Claude's jobs in this session, and its continuation after a usage limit.
    fileprivate var schedules: [Schedule] {
        var all = jobs.map { job in
            var schedule = Schedule(id: scheduleID(of: job), prompt: job.prompt)
            (schedule.source, schedule.cron, schedule.nextRunAt) = (.claude, job.cron, job.nextRunAt)
            (schedule.at, schedule.timeZone) =
                job.cron == nil ? (job.nextRunAt, nil) : (nil, TimeZone.current.identifier)
            return schedule
        }
        if let limit = awaitedLimit {
            var schedule = Schedule(id: limit.messageID, prompt: ContinueOffer.prompt)
            (schedule.at, schedule.nextRunAt, schedule.isAfterLimit) = (
                limit.shown.resetsAt, limit.shown.resetsAt, true
            )
            all.append(schedule)
        }
        for index in all.indices { all[index].sessionId = id }
        return all
    }
}

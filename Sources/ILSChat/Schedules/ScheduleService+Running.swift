import Foundation
import HostSystem
import ILSCore
import ILSHistory
import ILSPresentation
import ILSShared

/// Starts what is due. A run's message id follows from its schedule and its time, and the run is noted only after the
/// message is stored. So a crash in between neither loses the run nor repeats it.
extension ScheduleService {
    /// Timers stand still while the machine sleeps, so the wall clock is read at least this often.
    private static let longestSleep = 30.0
    private static let retryDelay = 60.0

    /// Returns when its task is cancelled.
    package func run() async {
        while !Task.isCancelled {
            let changes = catalog.changes.listen()
            await startDueRuns()
            await continueNextSession()
            let limits = catalog.recordsWithWork.compactMap { $0.awaitedLimit?.shown.resetsAt }
            let times = schedules.values.compactMap(\.nextRunAt) + limits + retryTimes.values
            let wait = times.map { $0.timeIntervalSince(clock.now) }.filter { $0 > 0 }.reduce(Self.longestSleep, min)
            await untilFirstReturns(
                { [clock] in try? await clock.sleep(for: .seconds(wait)) },
                {
                    // Sessions change many times a second.
                    for await _ in changes { return (try? await Task.sleep(for: .milliseconds(200))) ?? () }
                })
        }
    }

    func startDueRuns() async {
        let waiting = schedules.values.compactMap { schedule in schedule.nextRunAt.map { (at: $0, id: schedule.id) } }
        for (_, id) in waiting.filter({ $0.at <= clock.now }).sorted(by: { $0.at < $1.at }) where !Task.isCancelled {
            await changing.withLock {
                guard let schedule = schedules[id], let dueAt = schedule.nextRunAt,
                    max(dueAt, retryTimes[id] ?? dueAt) <= clock.now,
                    !isStillRunning(schedule)
                else { return }
                do { try await start(schedule, dueAt: dueAt) } catch { await block(schedule, by: error) }
            }
        }
    }

    /// A run that waits for an answer or for a usage limit has not ended either.
    func isStillRunning(_ schedule: Schedule) -> Bool {
        guard let last = schedule.lastRun.flatMap({ catalog.storedRecord($0.sessionId) }) else { return false }
        return last.status.isBusy || last.awaitedLimit != nil
    }

    private func start(_ schedule: Schedule, dueAt: Date) async throws {
        let run = "run:\(schedule.id):\(WireFormat.text(of: dueAt))"
        let sessionID = schedule.sessionId ?? Identifier.derived(from: "session:" + run)
        if schedule.sessionId == nil { _ = try await sessions.create(schedule.newSession, id: sessionID) }
        try await chat.session(sessionID).send(scheduled: schedule.prompt, id: Identifier.derived(from: run))
        guard let line = schedule.cron else { return try await remove(schedule.id) }
        var next = schedule
        (next.lastRun, next.problem) = (Schedule.Run(at: clock.now, sessionId: sessionID), nil)
        // Counting from now makes one run of all that were missed.
        next.nextRunAt = try Cron(line).next(after: clock.now, in: ScheduleRules.zone(named: schedule.timeZone))
        try await save(next)
    }

    /// A temporary failure is tried again. Anything else pauses the schedule. The user hears of each cause once.
    private func block(_ schedule: Schedule, by error: any Error) async {
        guard !Task.isCancelled else { return }
        var blocked = schedule
        blocked.problem = APIError.sentence(for: APIError(explaining: error) ?? error)
        if !Self.isTemporary(error) { (blocked.isPaused, blocked.nextRunAt) = (true, nil) }
        if blocked != schedule {
            do { try await save(blocked) } catch { log.error("schedule.save", error) }
            news.post(.scheduleBlocked(blocked), in: schedule.id)
        }
        retryTimes[schedule.id] = clock.now + Self.retryDelay
    }

    /// One session at a time, so that the first can finish before all of them use up the new window together.
    func continueNextSession() async {
        guard lastContinued.flatMap(catalog.storedRecord)?.status != .running else { return }
        if lastContinued.take() != nil { try? await store.noteContinued(nil) }
        retryTimes = retryTimes.filter { schedules[$0.key] != nil || catalog.storedRecord($0.key)?.awaitedLimit != nil }
        let due = catalog.recordsWithWork.compactMap { record -> (sessionID: String, limit: SessionRecord.Limit)? in
            guard let limit = record.awaitedLimit, !record.status.isBusy,
                max(limit.shown.resetsAt, retryTimes[record.id] ?? .distantPast) <= clock.now
            else { return nil }
            return (record.id, limit)
        }
        guard let (sessionID, limit) = due.min(by: { $0.limit.reachedAt < $1.limit.reachedAt }) else { return }
        do {
            try await store.noteContinued(sessionID)
            lastContinued = sessionID
            try await chat.session(sessionID).continueAfter(limit)
            retryTimes[sessionID] = nil
        } catch {
            guard !Task.isCancelled else { return }
            let isFirstFailure = retryTimes.updateValue(clock.now + Self.retryDelay, forKey: sessionID) == nil
            if !Self.isTemporary(error) { _ = try? await chat.continueSession(sessionID, afterLimit: false) }
            let reason = "It could not go on after the limit. \(APIError.sentence(for: error))"
            let failure = ChatFailure((error as? APIError)?.code ?? .internalError, reason)
            if isFirstFailure || !Self.isTemporary(error) { news.post(.failed(failure, limit: nil), in: sessionID) }
            // The next session need not wait for this one.
            catalog.changes.post()
        }
    }

    private static func isTemporary(_ error: any Error) -> Bool {
        guard let refusal = error as? APIError else { return true }
        return [.unavailable, .sessionLive].contains(refusal.code) || refusal == .stoppedBeforeSending
    }
}

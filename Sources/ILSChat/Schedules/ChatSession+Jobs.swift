import ClaudeCode
import Foundation
import ILSCore
import ILSPresentation
import ILSShared

/// The jobs that Claude schedules for itself. They keep its process alive.
///
/// The CLI has no request that deletes one, and restores them when it resumes. So a cancelled job is noted in the
/// record, and ends with the process. If that process must live on, Claude is asked to delete the job, and a run that
/// begins all the same is interrupted.
extension ChatSession {
    func showJobs() {
        let jobs = (process?.facts.jobs ?? []).filter { !record.cancelledJobIDs.contains($0.id) }
        apply(.scheduledJobs(count: jobs.count))
        guard jobs != record.jobs else { return }
        edit { $0.jobs = jobs }
        restartIdleTimer()
    }

    func cancel(_ job: ScheduledJob) async throws {
        try await operations.withLock { lock in
            try checkCanRun()
            try await save { $0.cancelledJobIDs = $0.cancelledJobIDs.suffix(199) + [job.id] }
            showJobs()
            publishState()
            if turn.isAtRest { await process?.end() } else { await askToDelete(job, lock) }
        }
    }

    /// For when the user ends the process. Otherwise merely opening the session would bring its jobs back.
    func cancelAllJobs() { edit { $0.cancelledJobIDs = $0.cancelledJobIDs.suffix(200) + $0.jobs.map(\.id) } }

    /// Shows the prompt of the job that was due first. The transcript will have it under the same id.
    func noteJobStart(as messageID: String) {
        let jobs = process?.facts.jobs ?? []
        let dueAt = { (index: Int) in jobs[index].nextRunAt ?? .distantFuture }
        guard let index = jobs.indices.min(by: { dueAt($0) < dueAt($1) }) else { return }
        // The CLI's own list follows, but after a restart only once all runs since then have been read.
        let cron = jobs[index].cron.flatMap { try? Cron($0) }
        process?.facts.jobs[index].nextRunAt = jobs[index].nextRunAt.flatMap { cron?.next(after: $0, in: .current) }
        publish(.user(MessagePart(messageId: messageID, content: [.text(jobs[index].prompt)])))
        if record.cancelledJobIDs.contains(jobs[index].id), !turn.isCatchingUp { Task { await interrupt(jobs[index]) } }
    }

    private func interrupt(_ job: ScheduledJob) async {
        await stopTurnKeepingQueue()
        await operations.withLock { lock in
            let wasAsked = process?.facts.deletionRequests.contains(job.id) == true
            if wasAsked, turn.isAtRest { await process?.end() } else { await askToDelete(job, lock) }
        }
    }

    /// If the message is refused, the job's next run is interrupted, and this is tried again.
    private func askToDelete(_ job: ScheduledJob, _ lock: OperationLock.Held) async {
        guard process?.facts.deletionRequests.contains(job.id) == false,
            (try? await send(job.deletionRequest, with: [], id: Identifier.make(), afterStop: stopCount, lock)) != nil
        else { return }
        process?.facts.deletionRequests.insert(job.id)
    }
}

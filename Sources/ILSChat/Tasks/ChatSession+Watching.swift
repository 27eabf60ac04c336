import ClaudeCode
import Foundation
import HostSystem
import ILSPresentation
import ILSShared

/// Keeps the last lines and the ports of running tasks up to date, for as long as a client follows the session.
extension ChatSession {
    private static let outputInterval = Duration.milliseconds(300)
    private static let looksPerPortScan = 4
    private static let rowLines = 6

    /// Call it when a client comes, a task starts, or a tool has run.
    func watchTasks(forAnother time: Duration = .zero) {
        tasks.watchesUntil = max(tasks.watchesUntil, clock.uptime + time)
        guard tasks.watch == nil, log.hasFollowers else { return }
        tasks.watch = Task {
            for round in 0... {
                await lookAtOutput()
                if round.isMultiple(of: Self.looksPerPortScan) { await lookAtPorts() }
                let mayChange = live.tasks.contains { $0.isRunning } || clock.uptime < tasks.watchesUntil
                guard mayChange, log.hasFollowers, !isShutDown else { break }
                try? await clock.sleep(for: Self.outputInterval)
            }
            tasks.watch = nil
        }
    }

    func lookAtOutput() async {
        for running in live.tasks where running.isRunning && running.hasOutput {
            guard let end = await end(OutputEnd.rowSize, of: running), end.total > 0,
                var task = try? task(running.id), task.isRunning
            else { continue }
            task.lastLines = end.drawn(lastLines: Self.rowLines)
            show(task)
        }
    }

    func lookAtPorts() async {
        guard record.messageCount > 0 || !live.tasks.isEmpty || record.source != .ils else { return }
        let listeners = await ListeningProcess.all()
        let (owners, strays) = await owners(of: listeners)
        for var task in live.tasks where task.isRunning && task.hasOutput {
            task.ports = Set(listeners.filter { owners[$0.identity] == task.id }.flatMap(\.ports)).sorted()
            show(task)
        }
        tasks.processes = [:]
        for stray in strays {
            let taskID = "process-\(stray.identity.pid)"
            let since = (try? task(taskID))?.startedAt ?? clock.now
            var task = SessionTask(id: taskID, kind: .process, description: stray.name, startedAt: since)
            (task.ports, tasks.processes[taskID]) = (stray.ports, stray.identity)
            show(task)
        }
        for var task in live.tasks where task.kind == .process && tasks.processes[task.id] == nil {
            (task.status, task.ports) = (.stopped, [])
            show(task)
        }
    }

    /// The ids of the tasks that the listeners belong to, and the session's listeners that belong to no task. An MCP
    /// server is neither.
    private func owners(of listeners: [ListeningProcess]) async -> (
        owners: [ProcessIdentity: String], strays: [ListeningProcess]
    ) {
        guard !listeners.isEmpty else { return ([:], []) }
        let claude = process?.claude.pid ?? catalog.holder(of: record.claudeID)?.process.pid
        let shells = tasks.shells.compactMapValues(\.run.process)
        let marks = record.ownClaudeIDs.map { "\(TaskFile.sessionVariable)=\($0)" }
        let (families, marked) = await offload {
            let tops = (claude.flatMap(ProcessIdentity.init)?.children ?? []) + shells.values
            return (tops.map { [$0] + $0.descendants }, listeners.filter { $0.identity.carries(oneOf: marks) })
        }
        var (owners, others) = ([ProcessIdentity: String](), Set<ProcessIdentity>())
        for family in families where listeners.contains(where: { family.contains($0.identity) }) {
            var taskID = shells.first { $0.value == family[0] }?.key
            // A shell may hand its place to a program whose output goes elsewhere.
            for member in family.prefix(4) where taskID == nil {
                taskID = await member.outputPath().flatMap(TaskFile.taskID)
            }
            if taskID == nil { others.formUnion(family) }
            guard let taskID, process != nil || shells[taskID] != nil else { continue }
            for member in family { owners[member] = taskID }
        }
        var seen: Set<[Int]> = []
        let strays = marked.filter { owners[$0.identity] == nil && !others.contains($0.identity) }
        // The workers of one server share its sockets.
        return (owners, strays.filter { $0.identity.pid != getpid() && seen.insert($0.ports).inserted })
    }
}

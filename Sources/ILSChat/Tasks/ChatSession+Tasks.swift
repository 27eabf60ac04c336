import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// What a session needs for its tasks. The list itself is `ChatSession.live.tasks`.
struct SessionTasks {
    let store: TaskStore
    let children: ChildProcesses
    /// The user's commands that are running, and the tasks that see each to its end.
    var shells: [String: (run: ShellRun, ending: Task<Void, Never>)] = [:]
    /// Where running commands write, and the programs behind the tasks of kind `process`.
    var files: [String: String] = [:]
    var processes: [String: ProcessIdentity] = [:]
    var watch: Task<Void, Never>?
    /// A program that a command leaves behind may take a while to listen.
    var watchesUntil = Duration.zero
}

/// Keeps the list of a session's tasks, reads their output, and stops them.
extension ChatSession {
    /// Past this many, the oldest that has ended is forgotten.
    private static let taskLimit = 100

    /// Oldest first, with their ports and last lines as they are now.
    package func currentTasks() async -> [SessionTask] {
        await lookAtOutput()
        await lookAtPorts()
        return live.tasks
    }

    package func task(_ taskID: String) throws -> SessionTask {
        guard let task = live.tasks.first(where: { $0.id == taskID }) else {
            throw APIError(.notFound, "This session has no task with this id.")
        }
        return task
    }

    package func output(of taskID: String) async throws -> TaskOutput {
        if let end = await end(OutputEnd.pageSize, of: try task(taskID)) { return await offload { end.drawn() } }
        return try await tasks.store.output(of: taskID, in: id) ?? TaskOutput()
    }

    /// The file with all of a command's output, for as long as Claude Code keeps it.
    package func file(of task: SessionTask) async -> String? {
        guard task.kind == .command else { return nil }
        if let known = tasks.files[task.id] { return known }
        let (ids, environment) = (record.ownClaudeIDs, supervisor.settings.environment.inheritedByChildren)
        let path = await offload { TaskFile.path(of: task.id, claudeIDs: ids, environment: environment) }
        if (try? self.task(task.id))?.isRunning == true { tasks.files[task.id] = path }
        return path
    }

    /// Returns once it has ended. The turn and the other tasks go on.
    package func stop(task taskID: String) async throws -> SessionTask {
        var stopped = try task(taskID)
        guard stopped.isRunning else { return stopped }
        if let shell = tasks.shells[taskID] {
            shell.run.exit.cancel()
        } else if let program = tasks.processes[taskID] {
            await offload { ProcessIdentity.end([program], grace: .seconds(2)) }
            await lookAtPorts()
        } else {
            try await process?.claude.explainingFailure { try await $0.stop(task: taskID) }
        }
        await waitUntil(within: .seconds(5)) { (try? task(taskID))?.isRunning != true }
        (stopped.status, stopped.ports) = (.stopped, [])
        return (try? task(taskID)) ?? stopped
    }

    func note(_ report: TaskReport) {
        switch report {
        case .started(let task):
            list(task)
        case .movedToBackground(let taskID):
            change(taskID) { $0.isBackground = true }
        case .ended(let taskID, let status, let exitCode):
            finish(taskID, as: status, exitCode: exitCode)
        case .result(let toolUseID, let output, let exitCode):
            guard let task = live.tasks.last(where: { $0.toolUseId == toolUseID }), !task.isBackground else { return }
            let end = OutputEnd(bytes: Array(output.utf8.suffix(OutputEnd.keptSize)), total: output.utf8.count)
            tasks.store.save(end.drawn(), of: task.id, in: id)
            change(task.id) { $0.exitCode = exitCode ?? $0.exitCode }
        }
    }

    /// Claude's commands and subagents end with its process.
    func finishTasksOfProcess() {
        for task in live.tasks where [.command, .subagent].contains(task.kind) { finish(task.id, as: .stopped) }
    }

    func finish(_ taskID: String, as status: SessionTask.Status, exitCode: Int? = nil) {
        guard let task = try? task(taskID), task.isRunning else { return }
        change(taskID) {
            ($0.status, $0.endedAt, $0.ports, $0.lastLines) = (status, clock.now, [], nil)
            $0.exitCode = exitCode ?? (status == .completed && $0.hasOutput ? 0 : nil)
        }
        tasks.files[taskID] = nil
        guard task.kind == .command, task.isBackground else { return }
        Task {
            if let end = await end(OutputEnd.keptSize, of: task) { tasks.store.save(end.drawn(), of: taskID, in: id) }
        }
    }

    func list(_ task: SessionTask) {
        tasks.store.save(task, in: id)
        show(task)
        if live.tasks.count > Self.taskLimit, let oldest = live.tasks.first(where: mayForget) {
            tasks.store.remove(oldest.id, in: id)
            live.tasks.removeAll { $0.id == oldest.id }
        }
        watchTasks()
    }

    /// Tells clients, without storing it.
    func show(_ task: SessionTask) {
        guard !live.tasks.contains(task) else { return }
        var event = SystemEvent(.tasks)
        event.tasks = [task]
        publish(.system(event))
    }

    func end(_ size: Int, of task: SessionTask) async -> OutputEnd? {
        if let shell = tasks.shells[task.id] { return shell.run.end(size) }
        guard let path = await file(of: task) else { return nil }
        return await offload { OutputEnd(size, of: path) }
    }

    /// A command's record is recognised by its task until it has been sent.
    private func mayForget(_ task: SessionTask) -> Bool {
        !task.isRunning && !(unsent + turn.queue).contains { $0.id == task.id }
    }

    private func change(_ taskID: String, _ edit: (inout SessionTask) -> Void) {
        guard var task = try? task(taskID) else { return }
        edit(&task)
        list(task)
    }
}

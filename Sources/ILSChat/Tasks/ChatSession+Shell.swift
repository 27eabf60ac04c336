import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// Runs the commands that the user types after `!`. When one ends, it leaves an unsent message with its id, which
/// tells Claude what it printed.
extension ChatSession {
    typealias UnsentShell = (task: SessionTask, record: String, output: TaskOutput)

    private static let (commandLimit, shellLimit) = (16 << 10, 10)

    /// Returns at once.
    package func runShell(_ request: ShellRequest) async throws -> SessionTask {
        let taskID = try request.taskId.map { try Identifier.parse($0, as: "taskId") } ?? Identifier.make()
        let command = request.command.trimmingCharacters(in: .whitespacesAndNewlines)
        guard !command.isEmpty, command.utf8.count <= Self.commandLimit, !command.utf8.contains(0) else {
            throw APIError(.validation, "The command must be text of at most 16 KB, and not empty.")
        }
        try await supervisor.checkFolder(record.path)
        try checkCanRun()
        try checkWritable()
        if let known = try? task(taskID) { return known }
        guard tasks.shells.count < Self.shellLimit else {
            throw APIError(
                .conflict, "\(Self.shellLimit) of your commands are running in this session. Stop one first.")
        }
        let run = ShellRun(command, in: record.path, settings: supervisor.settings, children: tasks.children)
        let task = SessionTask(id: taskID, kind: .shell, description: command, startedAt: clock.now)
        tasks.shells[taskID] = (run, Task { await follow(run, as: task) })
        list(task)
        publishState()
        return task
    }

    func isShellRecord(_ messageID: String) -> Bool { (try? task(messageID))?.kind == .shell }

    /// The commands that have ended and wait for the next message, oldest first.
    func unsentShells() async throws -> [UnsentShell] {
        var found: [UnsentShell] = []
        for prompt in unsent where isShellRecord(prompt.id) {
            found.append((try task(prompt.id), prompt.text, try await output(of: prompt.id)))
        }
        return found
    }

    /// Gives a fork its own copies.
    func inherit(_ shells: [UnsentShell]) async throws {
        for var shell in shells {
            shell.task.id = Identifier.make()
            _ = try await pending.add(shell.record, with: [], id: shell.task.id, to: id)
            list(shell.task)
            tasks.store.save(shell.output, of: shell.task.id, in: id)
            showUnsent(shell.record, id: shell.task.id)
        }
    }

    /// Returns whether there were any.
    @discardableResult
    func stopShells() async -> Bool {
        let running = tasks.shells.values
        for shell in running { shell.run.exit.cancel() }
        for shell in running { await shell.ending.value }
        return !running.isEmpty
    }

    private func follow(_ run: ShellRun, as task: SessionTask) async {
        let taskID = task.id
        let saving = Task { try await keepSaving(run, as: taskID) }
        let status = await run.exit.value?.status
        saving.cancel()
        // A shell reports a signal in the same way.
        let exitCode = status.map { Int($0 < 0 ? 128 - $0 : $0) }
        let output = await offload { run.end(OutputEnd.pageSize).drawn() }
        tasks.store.save(output, of: taskID, in: id)
        let told = ShellRecord(of: task, printing: run.end(OutputEnd.keptSize).drawn(), exitCode: exitCode)
        let outcome: SessionTask.Status = exitCode == 0 ? .completed : run.exit.isCancelled ? .stopped : .failed
        let isStored = (try? await pending.add(told.text, with: [], id: taskID, to: id)) != nil
        tasks.shells[taskID] = nil
        finish(taskID, as: outcome, exitCode: exitCode)
        if isStored { showUnsent(told.text, id: taskID) }
        publishState()
    }

    /// If the server is killed, the next one makes the record from what was saved last.
    private func keepSaving(_ run: ShellRun, as taskID: String) async throws {
        var savedTotal = 0
        while true {
            try await clock.sleep(for: .seconds(1))
            try Task.checkCancellation()
            let end = run.end(OutputEnd.keptSize)
            if end.total > savedTotal { tasks.store.save(end.drawn(), of: taskID, in: id) }
            savedTotal = end.total
        }
    }
}

extension ShellRecord {
    init(of task: SessionTask, printing end: TaskOutput, exitCode: Int? = nil) {
        self.init(command: task.description, output: (end.isTruncated ? "…\n" : "") + end.text, exitCode: exitCode)
    }
}

import Foundation
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// Runs one of a project's commands in a shell, with a time limit, and keeps the end of its output.
final class CommandRunner: Sendable {
    private static let outputLimit = 64 << 10

    private let tail = Locked<[UInt8]>([])

    /// What it has printed so far, as plain text.
    var output: String {
        let bytes = tail.withLock { Array($0.suffix(Self.outputLimit)) }
        return TaskOutput(drawing: bytes).text + (bytes.last == 0x0A ? "\n" : "")
    }

    /// Cancelling the task ends the command with all that it started, and gives the status `stopped`.
    func run(
        _ started: CommandRun, in folder: String, timeLimit: Int, settings: ServiceSettings, children: ChildProcesses,
        clock: any TimeSource
    ) async -> CommandRun {
        var run = started
        var shell = Command(
            path: "/bin/sh", arguments: ["-c", run.command], environment: settings.environment.inheritedByChildren,
            directory: folder)
        (shell.mergesErrors, shell.dropsUnreadOutput) = (true, true)
        // Test runners then neither watch for changes nor ask questions.
        shell.environment["CI"] = shell.environment["CI"] ?? "true"
        let running = Task { [shell] in
            try await children.run(shell, closesInput: true) { bytes, _ in
                tail.withLock { tail in
                    tail += bytes
                    if tail.count > 2 * Self.outputLimit { tail.removeFirst(tail.count - Self.outputLimit) }
                }
            }
        }
        let timer = Task {
            try await clock.sleep(for: .seconds(timeLimit))
            running.cancel()
        }
        let result = await withTaskCancellationHandler {
            await running.result
        } onCancel: {
            running.cancel()
        }
        timer.cancel()
        (run.status, run.endedAt) = (.failed, clock.now)
        switch result {
        case .success(let exit) where exit.status >= 0:
            (run.status, run.exitCode) = (exit.status == 0 ? .passed : .failed, Int(exit.status))
        case .success(let exit): run.reason = "It \(exit.summary)"
        case .failure where Task.isCancelled: run.status = .stopped
        case .failure(is CancellationError):
            run.reason = "It was ended at its time limit of \(Wording.duration(milliseconds: timeLimit * 1000))."
        case .failure(let error): run.reason = APIError.sentence(for: error)
        }
        return run
    }
}

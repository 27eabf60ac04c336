import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// A command that the user typed after `!`, while it runs. It keeps the end of the output.
final class ShellRun: Sendable {
    /// Nil if it was cancelled. Cancelling ends the command with all that it started.
    let exit: Task<ChildProcess.Exit?, Never>
    private let printed: Locked<(bytes: [UInt8], total: Int)>
    private let shell: Locked<ProcessIdentity?>

    init(_ line: String, in folder: String, settings: ServiceSettings, children: ChildProcesses) {
        let (printed, shell) = (Locked<(bytes: [UInt8], total: Int)>(([], 0)), Locked<ProcessIdentity?>(nil))
        (self.printed, self.shell) = (printed, shell)
        // Claude Code runs commands in bash or zsh too, whatever the login shell is.
        let own = settings.environment.variable("SHELL").flatMap { $0.hasSuffix("/zsh") ? $0 : nil }
        let path = [own, "/bin/bash"].compactMap(\.self).first(where: Files.isProgram) ?? "/bin/sh"
        // The shell waits for what it has put in the background, which would otherwise end with it.
        var command = Command(
            path: path, arguments: ["-c", "trap wait EXIT; \(line)"],
            environment: settings.environment.inheritedByChildren,
            directory: folder)
        (command.mergesErrors, command.dropsUnreadOutput) = (true, true)
        let keep: @Sendable ([UInt8]) -> Void = { bytes in
            printed.withLock { printed in
                printed.bytes += bytes
                printed.total += bytes.count
                let excess = printed.bytes.count - OutputEnd.pageSize
                if excess > OutputEnd.pageSize { printed.bytes.removeFirst(excess) }
            }
        }
        exit = Task { [command] in
            do {
                return try await children.run(
                    command, closesInput: true, started: { pid in shell.withLock { $0 = ProcessIdentity(pid: pid) } },
                    receive: { bytes, _ in keep(bytes) })
            } catch {
                if !Task.isCancelled { keep(Array(APIError.sentence(for: error).utf8)) }
                return nil
            }
        }
    }

    var process: ProcessIdentity? { shell.withLock { $0 } }

    func end(_ size: Int) -> OutputEnd {
        printed.withLock { OutputEnd(bytes: Array($0.bytes.suffix(size)), total: $0.total) }
    }
}

/// The last bytes that a command has printed.
struct OutputEnd: Sendable {
    /// How many are shown on a task's page, kept after its end, and read for its last lines.
    static let (pageSize, keptSize, rowSize) = (256 << 10, 16 << 10, 2 << 10)

    let bytes: [UInt8]
    let total: Int

    func drawn(lastLines limit: Int = .max) -> TaskOutput {
        TaskOutput(drawing: bytes, isCut: total > bytes.count, lastLines: limit)
    }
}

extension OutputEnd {
    /// Blocks the calling thread.
    init?(_ size: Int, of path: String) {
        guard let file = try? OpenFile(path),
            let bytes = try? file.bytes(at: max(0, file.info.size - size), count: size)
        else { return nil }
        self.init(bytes: bytes, total: file.info.size)
    }
}

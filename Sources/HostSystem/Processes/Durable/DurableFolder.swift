import CHostSystem
import Foundation

/// The files through which a durable process is reached, and the starting of such a process. Every method blocks the
/// calling thread.
struct DurableFolder {
    /// The recorder. It appends the program's output to a file, and ends the program if it cannot. Its server writes
    /// `working` or `idle` to the lifeline. When that reaches its end, the server is gone: an idle program is ended at
    /// once, and a working one after `$2` seconds without a new server. Once the program is gone it must not wait, since
    /// another process could get its id. It also keeps the program's input open between servers, so a program that
    /// never got its recorder ends with its server.
    ///
    /// It is a shell script so that it does not depend on the `ils` binary, which an upgrade replaces.
    private static let recorderScript = """
        exec 4<>lifeline 3<lifeline 4<>input 5>input 4>&-
        {
            state=idle waited=0
            while [ "$waited" -lt "$2" ]; do
                if read -r line; then state=$line waited=0
                elif [ "$state" = working ] && kill -s 0 -- "-$1"; then sleep 2; waited=$((waited + 2))
                else break; fi
            done
            kill -s TERM -- "-$1" && sleep 5 && kill -s KILL -- "-$1"
        } <&3 >/dev/null 2>&1 &
        cat || kill -s TERM -- "-$1"
        kill 0
        """

    let path: String

    var input: String { "\(path)/input" }
    var longLine: String { "\(path)/long-line" }
    var lifeline: String { "\(path)/lifeline" }
    var output: String { "\(path)/output" }
    private var errors: String { "\(path)/errors" }

    var errorTail: String {
        let bytes = (try? OpenFile(errors)).flatMap { try? $0.bytes(at: max(0, $0.info.size - 2000), count: 2000) }
        return String(decoding: bytes ?? [], as: UTF8.self)
    }

    var isDiskFull: Bool { (try? Files.room(in: path)).map { $0 < 1 << 20 } == true }

    func shell(_ script: String, _ arguments: String...) -> Command {
        let environment = ["PATH": "/usr/bin:/bin:" + (ProcessInfo.processInfo.environment["PATH"] ?? "/bin")]
        return Command(
            path: "/bin/sh", arguments: ["-c", script, "sh"] + arguments, environment: environment, directory: path)
    }

    /// Starts the program and its recorder. The result has the server's end of the lifeline, and a descriptor that
    /// keeps the program's input open until the caller closes it.
    func spawn(_ command: Command, patience: Duration) throws
        -> (program: Int32, recorder: Int32, lifeline: Int32, input: Int32)
    {
        Files.discard(path)
        try Files.makePrivateFolder(path)
        guard mkfifo(input, 0o600) == 0, mkfifo(lifeline, 0o600) == 0 else { throw SystemError("write in \(path)") }
        var opened = try command.makePipe()
        defer { for descriptor in opened { close(descriptor) } }
        // Opening the reading end would block without a writer.
        opened.append(try Self.open(input, O_RDWR))
        for file in [output, errors] { opened.append(try Self.open(file, O_WRONLY | O_CREAT | O_APPEND)) }
        opened.append(try Self.open(input, O_RDONLY))
        opened.append(try openLifeline())
        let program = try ServiceScope.wrap(command).spawn(input: opened[5], output: opened[1], errors: opened[4])
        do {
            let recorder = try ServiceScope.wrap(
                shell(Self.recorderScript, "\(program)", "\(patience.components.seconds)")
            )
            .spawn(input: opened[0], output: opened[3], errors: opened[4])
            return (program, recorder, opened.removeLast(), opened.remove(at: 2))
        } catch {
            kill(-program, SIGKILL)
            _ = host_reap(program)
            throw error
        }
    }

    func openLifeline() throws -> Int32 { try Self.open(lifeline, O_RDWR | O_NONBLOCK) }

    private static func open(_ path: String, _ flags: Int32) throws -> Int32 {
        let descriptor = Foundation.open(path, flags | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw SystemError("open \(path)") }
        return descriptor
    }
}

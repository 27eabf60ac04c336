import CHostSystem
import Foundation

/// A program with its arguments. No shell is ever involved, so every argument stays literal.
package struct Command: Sendable {
    package var path: String
    package var arguments: [String]
    package var environment: [String: String]
    package var directory: String
    /// For a program whose background jobs and daemons are meant to outlive it. They end only if it is stopped.
    package var leavesDescendants = false
    /// Whether standard error comes as output too, for a program that logs there.
    package var mergesErrors = false
    /// For a reader that wants only the end of the output. If it falls behind, the oldest output is dropped.
    package var dropsUnreadOutput = false

    package init(path: String, arguments: [String], environment: [String: String], directory: String) {
        self.path = path
        self.arguments = arguments
        self.environment = environment
        self.directory = directory
    }

    /// Runs it to the end with this input, or ends it when the time is up.
    package func run(input: [UInt8] = [], timeout: Duration) async throws -> (output: String, exit: ChildProcess.Exit) {
        let child = try await ChildProcess.start(self)
        child.write(input)
        child.closeInput()
        let timer = Task {
            try await Task.sleep(for: timeout)
            await child.stop()
        }
        defer { timer.cancel() }
        var output: [UInt8] = []
        for await event in child.events {
            switch event {
            case .output(let bytes): output += bytes
            case .exited(let exit): return (String(decoding: output, as: UTF8.self), exit)
            case .familyChanged: break
            }
        }
        await child.stop()
        throw CancellationError()
    }

    struct Spawned {
        let pid: Int32
        let input: Int32
        let output: Int32
        let errors: Int32
    }

    func spawn() throws -> Spawned {
        var pipes: [[Int32]] = []
        do {
            for _ in 0..<3 { pipes.append(try makePipe()) }
            let pid = try spawn(input: pipes[0][0], output: pipes[1][1], errors: pipes[mergesErrors ? 1 : 2][1])
            for childEnd in [pipes[0][0], pipes[1][1], pipes[2][1]] { close(childEnd) }
            return Spawned(pid: pid, input: pipes[0][1], output: pipes[1][0], errors: pipes[2][0])
        } catch {
            for end in pipes.joined() { close(end) }
            throw error
        }
    }

    func makePipe() throws -> [Int32] {
        var ends: [Int32] = [0, 0]
        guard pipe(&ends) == 0 else { throw SystemError("start \(path)") }
        return ends
    }

    func spawn(input: Int32, output: Int32, errors: Int32) throws -> Int32 {
        let argv = ([path] + arguments).map { strdup($0) } + [nil]
        let envp = environment.map { strdup("\($0.key)=\($0.value)") } + [nil]
        defer { for text in argv + envp { free(text) } }
        var pid: Int32 = 0
        let code = host_spawn(&pid, path, argv, envp, directory, input, output, errors)
        guard code == 0 else { throw SystemError("start \(path) in \(directory)", code: code) }
        return pid
    }
}

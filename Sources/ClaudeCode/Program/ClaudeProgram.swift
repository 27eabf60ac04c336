import HostSystem
import ILSShared

/// An installed `claude`, with the environment that it gets. Methods that query it take a neutral folder to run in.
package struct ClaudeProgram: Sendable {
    package struct Failure: Error, CustomStringConvertible {
        package let description: String
    }

    package let path: String
    package let environment: [String: String]

    package func version(in folder: String) async throws -> String {
        let (output, exit) = try await command(["--version"], in: folder).run(timeout: .seconds(10))
        guard exit.status == 0, let version = output.split(whereSeparator: \.isWhitespace).first else {
            throw Failure(description: "`\(path) --version` \(exit.summary)")
        }
        return String(version)
    }

    /// Whether Claude Code is logged in, or nil if it does not report that.
    package func isLoggedIn(in folder: String) async -> Bool? {
        let output = try? await command(["auth", "status"], in: folder).run(timeout: .seconds(10)).output
        return output.flatMap { Fields(json: Array($0.utf8)) }?.json("loggedIn")?.bool
    }

    package func startChat(_ options: LaunchOptions, from start: LaunchOptions.Start) async throws -> ClaudeProcess {
        var command = command(options.arguments(from: start), in: options.folder)
        command.environment.merge(LaunchOptions.variables) { $1 }
        command.pidVariable = "CLAUDE_PID"
        let process = try await ClaudeProcess(command)
        for request in options.openingRequests { process.tell(request) }
        return process
    }

    /// The command line that resumes a session in the CLI's own interface. It includes the permission mode, which the
    /// CLI does not restore.
    package func interface(resuming claudeID: String, in mode: PermissionMode) -> [String] {
        [path, "--resume=\(claudeID)", "--permission-mode=\(mode.rawValue)"]
    }

    func command(_ arguments: [String], in folder: String) -> Command {
        Command(path: path, arguments: arguments, environment: environment, directory: folder)
    }
}

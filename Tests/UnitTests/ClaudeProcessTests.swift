import HostSystem
import Testing

@testable import ClaudeCode

struct ClaudeProcessTests {
    @Test func aQuestionAfterTheExitIsToldOfTheExit() async throws {
        let command = Command(path: "/bin/sh", arguments: ["-c", "exit 3"], environment: [:], directory: "/")
        let process = ClaudeProcess(try await ChildProcess.start(command), reader: OutputReader())
        for await _ in process.reports {}
        let failure = await #expect(throws: ClaudeProgram.Failure.self) { try await process.commands() }
        #expect(failure?.description == "Claude Code exited with status 3.")
    }
}

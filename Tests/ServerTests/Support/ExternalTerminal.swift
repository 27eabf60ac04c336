import Foundation
import HostSystem
import Testing

/// The real CLI's own interface, in a tmux server that belongs to the sandbox.
struct ExternalTerminal {
    private let box: Sandbox

    /// Runs a shell command in which `claude` is the pinned CLI, hands the terminal to the test, and closes it.
    static func run(_ command: String, in box: Sandbox, _ test: (ExternalTerminal) async throws -> Void) async throws {
        let terminal = ExternalTerminal(box: box)
        try skipOnboarding(in: box)
        let line = "claude() { exec '\(Sandbox.realCLI)' \"$@\"; }; \(command)"
        try await terminal.tmux(
            "new-session", "-d", "-x", "120", "-y", "40", "-c", box.project, "/bin/bash", "-c", line)
        do {
            try await eventually { try await terminal.screen().contains("❯") ? true : nil }
            try await test(terminal)
        } catch {
            Issue.record("The terminal shows: \((try? await terminal.screen()) ?? "nothing")")
            _ = try? await terminal.tmux("kill-server")
            throw error
        }
        _ = try? await terminal.tmux("kill-server")
    }

    func type(_ text: String) async throws {
        try await tmux("send-keys", "-l", text)
        try await eventually { try await screen().contains(text) ? true : nil }
        try await tmux("send-keys", "Enter")
    }

    func screen() async throws -> String { try await tmux("capture-pane", "-p") }

    @discardableResult
    private func tmux(_ arguments: String...) async throws -> String {
        let program = try #require(
            ["/usr/bin", "/opt/homebrew/bin", "/usr/local/bin"].map { "\($0)/tmux" }.first(where: Files.isProgram))
        var command = box.command(program, ["-u", "-S", "\(box.home)/.tmux"] + arguments)
        command.leavesDescendants = true
        return try await command.run(timeout: .seconds(10)).output
    }

    static func skipOnboarding(in box: Sandbox) throws {
        let key = box.environment["ANTHROPIC_API_KEY"]?.suffix(20) ?? ""
        let state = """
            {"hasCompletedOnboarding":true,"customApiKeyResponses":{"approved":["\(key)"]},
            "projects":{"\(box.project)":{"hasTrustDialogAccepted":true}}}
            """
        try box.write(state, to: ".claude.json")
    }
}

extension Sandbox {
    /// A `claude -p` that waits for input.
    func startPrintingClaude() async throws -> ChildProcess {
        let arguments = ["-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose"]
        return try await ChildProcess.start(command(Self.realCLI, arguments, in: project))
    }
}

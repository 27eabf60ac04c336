import ClaudeCode
import Foundation
import HostSystem
import ILSCore

/// Tracks whether an external process still waits for the answer to one permission prompt. The CLI leaves the hook
/// running after the user approves in their terminal, so this checks the process's status and, when several prompts
/// wait at once, the transcript.
///
/// It owns the last known state of the tool call and the terminals' last input times. There is no lock, so checks
/// interleave at every `await`. Each refreshes a copy of `call` and stores it, and the last to finish wins.
package actor ExternalDialog {
    private static let pace = Duration.milliseconds(250)
    /// Longer than 8 s, the period within which Linux may not update a terminal's input time for a second key press.
    private static let typingSeconds = 10.0

    private let prompt: HookPrompt
    private let terminals: [ProcessIdentity]
    private let home: ClaudeHome
    private let clock: any TimeSource
    private var call: PromptedCall
    private var inputBefore: [Date?] = []
    /// The terminals' descendants that were there at the first check, and so cannot be running the call.
    private var otherProcesses: Set<ProcessIdentity>?

    init(of prompt: HookPrompt, askedAt: Date, in terminals: [ProcessIdentity], home: ClaudeHome, clock: any TimeSource)
    {
        self.clock = clock
        self.prompt = prompt
        self.terminals = terminals
        self.home = home
        call = PromptedCall(of: prompt, askedAt: askedAt)
    }

    /// For the hook's own process, which follows its prompt while no server runs. Nil unless the prompt is open, and
    /// its terminal shows it while the hook waits.
    package static func shown(for prompt: HookPrompt, askedAt: Date, home: ClaudeHome) async -> ExternalDialog? {
        let terminals = await offload { home.holders().filter { $0.claudeID == prompt.claudeID && $0.isTerminal } }
        guard !prompt.isFromSubagent, !terminals.isEmpty else { return nil }
        let dialog = ExternalDialog(
            of: prompt, askedAt: askedAt, in: terminals.map(\.process), home: home, clock: SystemTime())
        return await dialog.opens() ? dialog : nil
    }

    var callID: String? { call.id }

    /// Returns whether the prompt is open. The CLI starts the hook first, so this gives it a moment to record that it
    /// is waiting, and for which tool call.
    func opens() async -> Bool {
        inputBefore = await lastInputs()
        // If a key press went unnoticed, a user at the terminal would never see the prompt.
        let isUserAway = inputBefore.allSatisfy { $0.map { clock.now > $0 + Self.typingSeconds } == true }
        if prompt.isFromSubagent, !isUserAway { return false }
        for tries in 0..<30 {
            if await seemsOpen(), call.id != nil || tries >= 5 { return true }
            guard !call.hasEnded, (try? await clock.sleep(for: .milliseconds(100))) != nil else { break }
        }
        return false
    }

    /// Checks twice, since the CLI may be rewriting its status at that moment.
    package func isOpen() async -> Bool {
        if await seemsOpen() { return true }
        try? await clock.sleep(for: .milliseconds(100))
        return await seemsOpen()
    }

    /// Also returns when its task is cancelled.
    package func waitUntilClosed() async {
        while (try? await clock.sleep(for: Self.pace)) != nil, await isOpen() {}
    }

    private func seemsOpen() async -> Bool {
        call = await offload { [call] in
            var call = call
            call.refresh()
            return call
        }
        let holders = await offload { [home, prompt, terminals] in
            home.holders().filter { $0.claudeID == prompt.claudeID && terminals.contains($0.process) }
        }
        guard !call.hasEnded, !holders.isEmpty, await !isRunning() else { return false }
        // The terminal cannot show a subagent's prompt while ILS holds it, so a key press there
        // releases it to the terminal.
        if prompt.isFromSubagent { return await lastInputs() == inputBefore }
        return holders.contains { $0.status == .waiting }
    }

    private func isRunning() async -> Bool {
        let (all, isRunning) = await offload { [terminals, call, otherProcesses] in
            let all = Set(terminals.flatMap(\.descendants))
            return (all, all.subtracting(otherProcesses ?? all).contains { call.isRun(by: $0.commandLine) })
        }
        otherProcesses = otherProcesses ?? all
        return isRunning
    }

    private func lastInputs() async -> [Date?] { await offload { [terminals] in terminals.map(\.lastInput) } }
}

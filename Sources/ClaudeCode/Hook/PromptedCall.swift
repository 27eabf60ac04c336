import Foundation
import ILSShared

/// Follows, in the transcript, the tool call that a hook was asked about. The hook is not told the call's id, so it is
/// known by its tool and input.
package struct PromptedCall: Sendable {
    private let prompt: HookPrompt
    private let askedAt: Date
    private var offset: Int?
    /// The ids of the matching calls that have no result yet.
    private var open: [String] = []
    private var started: Set<String> = []
    private var hasResultSinceAsking = false

    package init(of prompt: HookPrompt, askedAt: Date) { (self.prompt, self.askedAt) = (prompt, askedAt) }

    /// The call's id. Nil until the CLI writes the call to the transcript, which is a moment after it runs the hook.
    package var id: String? { open.first }

    /// Whether the call has begun to run, or has a result. An earlier identical call does not count, as its result
    /// predates the prompt.
    package var hasEnded: Bool { hasResultSinceAsking && open.isEmpty }

    /// Whether a process with this command line is the shell that runs the call. No row marks the start of a command
    /// that only reads, and several of those can wait at once.
    package func isRun(by commandLine: String) -> Bool {
        guard prompt.request.toolName == "Bash", let command = prompt.request.input["command"]?.string else {
            return false
        }
        let unquoted = { (text: String) in text.filter { !"'\"\\".contains($0) } }
        return [" < /dev/null && pwd", " && pwd"].contains {
            unquoted(commandLine).contains("eval \(unquoted(command))\($0)")
        }
    }

    /// Reads what was added since the last time. Blocks the calling thread.
    package mutating func refresh() {
        guard let file = try? TranscriptFile(prompt.transcriptPath) else { return }
        let start = min(offset ?? file.startOfTail, file.info.size)
        offset = try? file.read(from: start) { _, row in
            if let row, row.string("type") == "call-started" { noteStart(row) }
            // Do not truncate, since two long inputs may have the same start.
            if let entry = row.flatMap({ Entry($0, outputLimit: .max) }) { note(entry) }
        }.offset
    }

    private mutating func note(_ entry: Entry) {
        for block in entry.blocks {
            switch block {
            case .toolUse(let use) where fits(use) && !started.contains(use.id): open.append(use.id)
            case .toolResult(let result) where open.contains(result.toolUseId):
                open.removeAll { $0 == result.toolUseId }
                if entry.createdAt > askedAt { hasResultSinceAsking = true }
            default: break
            }
        }
    }

    /// The CLI writes this row once a call that changes something is allowed, which tells two waiting prompts apart.
    private mutating func noteStart(_ row: Fields) {
        guard row.string("name") == prompt.request.toolName, let id = row.string("toolUseId"),
            open.contains(id) || row.json("input") == prompt.request.input
        else { return }
        started.insert(id)
        open.removeAll { $0 == id }
        if row.string("timestamp").flatMap(WireFormat.date) ?? askedAt > askedAt { hasResultSinceAsking = true }
    }

    private func fits(_ use: ToolUse) -> Bool {
        use.name == prompt.request.toolName && use.input == prompt.request.input
    }
}

import Foundation
import ILSShared

/// Follows, in the transcript, the tool call that a hook was asked about. The hook is not told the call's id, so it is
/// known by its tool and input.
package struct PromptedCall: Sendable {
    private let prompt: HookPrompt
    private let askedAt = Date()
    private var offset: Int?
    /// The ids of the matching calls that have no result yet.
    private var open: [String] = []
    private var hasResultSinceAsking = false

    package init(of prompt: HookPrompt) { self.prompt = prompt }

    /// The call's id. Nil until the CLI writes the call to the transcript, which is a moment after it runs the hook.
    package var id: String? { open.first }

    /// Whether the call has a result. An earlier identical call does not count, as its result predates the prompt.
    package var hasEnded: Bool { hasResultSinceAsking && open.isEmpty }

    /// Reads what was added since the last time. Blocks the calling thread.
    package mutating func refresh() {
        guard let file = try? TranscriptFile(prompt.transcriptPath) else { return }
        let start = min(offset ?? file.startOfTail, file.info.size)
        offset = try? file.read(from: start) { _, row in
            // Do not truncate, since two long inputs may have the same start.
            if let entry = row.flatMap({ Entry($0, outputLimit: .max) }) { note(entry) }
        }.offset
    }

    private mutating func note(_ entry: Entry) {
        for block in entry.blocks {
            switch block {
            case .toolUse(let use) where fits(use): open.append(use.id)
            case .toolResult(let result) where open.contains(result.toolUseId):
                open.removeAll { $0 == result.toolUseId }
                if entry.createdAt > askedAt { hasResultSinceAsking = true }
            default: break
            }
        }
    }

    private func fits(_ use: ToolUse) -> Bool {
        use.name == prompt.request.toolName && use.input == prompt.request.input
    }
}

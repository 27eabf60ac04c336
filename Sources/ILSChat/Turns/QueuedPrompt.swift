import ClaudeCode

/// A message that was acknowledged, on its way to Claude.
package struct QueuedPrompt: Equatable, Sendable {
    enum Stage: String, Codable {
        /// It is still in ILS.
        case waiting
        /// It was written to the CLI, which has not started on it.
        case written
        case taken
    }

    package let id: String
    package let text: String
    var pictures: [Picture] = []
    var stage = Stage.waiting
}

import ClaudeCode
import ILSShared

/// What one session waits for the user to answer, by request id. Clients see all three kinds as approvals.
package struct OpenQuestions {
    /// A permission prompt of an external session, which the hook has brought.
    package struct ExternalPrompt {
        package let request: ApprovalRequest
        package let dialog: ExternalDialog
        let answers: AsyncStream<PermissionAnswer>.Continuation
    }

    /// The tool calls of the session's own process.
    var toolCalls: [String: ApprovalRequest] = [:]
    package var externalPrompts: [String: ExternalPrompt] = [:]
    /// The project's MCP servers that may not start until they are approved.
    package var servers: [String: ProjectServers.Server] = [:]
}

import ClaudeCode
import HostSystem

/// What the features that manage Claude Code's set-up are built from.
struct SetupContext: Sendable {
    let folder: DataFolder
    let settings: ServiceSettings
    let database: StateDatabase
    let claude: ClaudeService
    let claudeHome: ClaudeHome
    let projects: ProjectService
    let sessions: SessionService
    let chat: ChatService
    let changes: ChangeSignal
    let log: Log
}

/// Skills, MCP servers, plugins and settings.
package struct SetupServices: Sendable {
    init(_ context: SetupContext) async throws {}

    func close() async {}
}

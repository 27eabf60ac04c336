import ClaudeCode
import HostSystem

/// What all sessions share.
struct ChatContext: Sendable {
    let folder: DataFolder
    let settings: ServiceSettings
    let claude: ClaudeService
    let claudeHome: ClaudeHome
    let library: TranscriptLibrary
    let keeper: TranscriptKeeper
    let desk: Desk
    let projects: ProjectService
    let trust: TrustService
    /// Stores what the user has said to a project's MCP server, given by its name and the session's folder.
    let recordServerDecision: @Sendable (ProjectServers.Decision, _ name: String, _ folder: String) async throws -> Void
    let store: SessionStore
    let held: HeldMessages
    let pool: ProcessPool
    let approvals = ApprovalBoard()
    let news: SessionNews
    let log: Log

    var catalog: SessionCatalog { library.catalog }
}

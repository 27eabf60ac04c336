/// A method and a path pattern, in which `:name` stands for one segment.
package struct Route: Hashable, Sendable {
    package var method: String
    package var pattern: String

    package static let prefix = "/api/v1"

    package init(method: String, pattern: String) { (self.method, self.pattern) = (method, pattern) }
}

/// A route with the types of its body and its result, so that client and server cannot drift apart.
package struct Endpoint<Input, Output>: Sendable {
    package let route: Route

    init(_ method: String, _ path: String, prefix: String = Route.prefix) {
        route = Route(method: method, pattern: prefix + path)
    }
}

/// The body of a request that has none.
package struct NoBody: Codable, Sendable {
    package init() {}
}

/// A result that is a file, not JSON in an envelope.
package enum RawBody {}

/// Every route of the API. `docs/openapi.yaml` describes them.
package enum Routes {
    package typealias Plain<Output> = Endpoint<NoBody, Output>

    package static let health = Plain<Health>("GET", "/health", prefix: "")
    package static let serverStatus = Plain<ServerStatus>("GET", "/server/status")
    package static let preferences = Plain<Preferences>("GET", "/server/preferences")
    package static let updatePreferences = Endpoint<Preferences, Preferences>("PUT", "/server/preferences")
    package static let doctor = Plain<Page<Diagnosis>>("GET", "/server/doctor")
    package static let models = Plain<Page<ClaudeModel>>("GET", "/models")

    package static let pair = Endpoint<PairingRequest, Pairing>("POST", "/auth/pair")
    package static let devices = Plain<Page<Device>>("GET", "/devices")
    package static let revokeDevice = Plain<Deletion>("DELETE", "/devices/:id")

    package static let folders = Plain<FolderListing>("GET", "/folders")
    package static let projects = Plain<Page<Project>>("GET", "/projects")
    package static let project = Plain<Project>("GET", "/projects/:id")
    package static let projectSessions = Plain<Page<Session>>("GET", "/projects/:id/sessions")
    package static let trustProject = Plain<Project>("POST", "/projects/:id/trust")

    package static let endTrust = Plain<Deletion>("DELETE", "/projects/:id/trust")
    package static let trustedFolders = Plain<Page<TrustedFolder>>("GET", "/trusted-folders")
    package static let trustFolder = Endpoint<TrustRequest, TrustedFolder>("POST", "/trusted-folders")

    package static let sessions = Plain<Page<Session>>("GET", "/sessions")
    package static let scanSessions = Plain<Page<Session>>("GET", "/sessions/scan")
    package static let createSession = Endpoint<NewSession, Session>("POST", "/sessions")
    package static let session = Plain<Session>("GET", "/sessions/:id")
    package static let updateSession = Endpoint<SessionChange, Session>("PUT", "/sessions/:id")
    package static let deleteSession = Plain<Deletion>("DELETE", "/sessions/:id")
    package static let emptyTrash = Endpoint<EmptyTrashRequest, Erasure>("POST", "/trash/empty")
    package static let restoreSession = Plain<Session>("POST", "/sessions/:id/restore")
    package static let forkSession = Endpoint<ForkRequest, Session>("POST", "/sessions/:id/fork")
    package static let adoptSession = Endpoint<AdoptionRequest, Session>("POST", "/sessions/:id/adopt")
    package static let releaseSession = Plain<Session>("POST", "/sessions/:id/release")
    package static let prepareSession = Plain<Acknowledgement>("POST", "/sessions/:id/prepare")
    package static let messages = Plain<Page<Message>>("GET", "/sessions/:id/messages")
    package static let transcript = Plain<Page<Message>>("GET", "/sessions/transcript/:encodedPath/:id")
    package static let blockContent = Plain<RawBody>("GET", "/sessions/:id/content")
    package static let exportSession = Plain<RawBody>("GET", "/sessions/:id/export")
    package static let sendMessage = Endpoint<Prompt, Receipt>("POST", "/sessions/:id/messages")
    package static let receipt = Plain<Receipt>("GET", "/sessions/:id/receipt")
    package static let takeBackUnsent = Plain<UnsentMessages>("DELETE", "/sessions/:id/unsent")
    package static let takeBackQueued = Endpoint<MessageTarget, UnsentMessages>("POST", "/sessions/:id/unqueue")
    package static let continueSession = Endpoint<ContinuationRequest, Session>("POST", "/sessions/:id/continue")
    package static let truncateSession = Endpoint<MessageTarget, UnsentMessages>("POST", "/sessions/:id/truncate")
    package static let retry = Endpoint<MessageTarget, Receipt>("POST", "/sessions/:id/retry")
    package static let commands = Plain<Page<SlashCommand>>("GET", "/sessions/:id/commands")
    package static let context = Plain<ContextBreakdown>("GET", "/sessions/:id/context")
    package static let askAside = Endpoint<SideQuestion, SideAnswer>("POST", "/sessions/:id/aside")
    package static let files = Plain<Page<String>>("GET", "/sessions/:id/files")
    package static let events = Plain<ChatEvent>("GET", "/sessions/:id/events")
    package static let eventsByPost = Plain<ChatEvent>("POST", "/sessions/:id/events")

    package static let search = Plain<Page<SearchHit>>("GET", "/search")
    package static let usage = Plain<UsageReport>("GET", "/usage")
    package static let planLimits = Plain<PlanLimits>("GET", "/usage/limits")

    package static let chat = Endpoint<ChatRequest, ChatEvent>("POST", "/chat/stream")
    package static let chatSocket = Plain<ChatEvent>("GET", "/chat/ws/:id")
    package static let cancel = Endpoint<CancelRequest, Cancellation>("POST", "/chat/cancel/:id")
    package static let permissions = Plain<Page<Permission>>("GET", "/chat/permissions")
    /// A stream in which every event is the first page of `permissions`. It uses POST, because some tunnels buffer a
    /// GET's body.
    package static let permissionEvents = Plain<Page<Permission>>("POST", "/chat/permissions/events")
    package static let answerPermission = Endpoint<PermissionAnswer, Acknowledgement>("POST", "/chat/permission/:id")
}

package struct Deletion: Codable, Sendable {
    package var deleted = true
    package init() {}
}

package struct Acknowledgement: Codable, Sendable {
    package var acknowledged = true
    package init() {}
}

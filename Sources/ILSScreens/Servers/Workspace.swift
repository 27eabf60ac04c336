import Foundation
import ILSKit
import ILSShared
import Observation

/// Everything that belongs to one server. Only the active one has screens. The others feed Home, the inbox and the lists.
@MainActor @Observable
public final class Workspace: Identifiable {
    public var navigation = Navigation()
    public let connection: Connection
    public let toasts: Toasts
    public let ssh: SSHModel
    public let machines: Machines
    /// Shown over whichever screen has asked.
    public let confirmation = Confirmation()
    /// For Home and the sidebar.
    @ObservationIgnored public private(set) lazy var recent = SessionListModel(.recent, in: self)
    @ObservationIgnored public private(set) lazy var sessions = SessionListModel(.all, in: self)
    @ObservationIgnored public private(set) lazy var trash = SessionListModel(.trash, in: self)
    @ObservationIgnored public private(set) lazy var actions = SessionActions(in: self)
    @ObservationIgnored public private(set) lazy var setup = SetupActions(in: self)
    @ObservationIgnored public private(set) lazy var inbox = InboxModel(in: self)

    @ObservationIgnored public private(set) lazy var outbox = Outbox(in: self)
    /// The session that was last opened or changed, so that all screens agree about it.
    private(set) var latest: Session?
    /// Counts the undos made on this phone, so that a review under their sheet can load again.
    public internal(set) var undoCount = 0
    /// One composer for each session. They live here because a request may outlive the screen that made it.
    @ObservationIgnored private var composers: [String: ComposerModel] = [:]
    /// Sessions that are known to be in the trash, so that a chat that is closing does not cache one again.
    @ObservationIgnored private(set) var deleted: Set<String> = []
    /// How to refresh each screen that is showing and has a model of its own.
    @ObservationIgnored private var shownScreens: [UUID: @MainActor () async -> Void] = [:]
    /// The list of the project that is open, if one is.
    @ObservationIgnored weak var projectSessions: SessionListModel?
    /// What the server was last told about this phone's push.
    @ObservationIgnored var pushRegistration: APNsRegistration?
    @ObservationIgnored var pictures = PictureCache()
    @ObservationIgnored weak var app: AppModel?
    let platform: Platform
    let lifecycle: Lifecycle
    let cache: FileStore
    let documents: FileStore

    /// The server does not report when a scan has finished. The results of a slower scan arrive with a later check.
    private static let scanPause = Duration.milliseconds(500)

    init(server: SavedServer, app: AppModel) {
        self.app = app
        platform = app.platform
        // Its own, so that one server's return does not restart the others' streams.
        lifecycle = Lifecycle()
        lifecycle.set(isActive: app.isActive)
        toasts = app.toasts
        ssh = app.ssh
        machines = app.machines
        connection = Connection(server: server, app: app, lifecycle: lifecycle)
        cache = app.platform.cache[server.id.uuidString]
        documents = app.platform.documents[server.id.uuidString]
    }

    public var name: String { connection.server.name }
    /// This phone's id for the server.
    public var serverID: String { connection.server.id.uuidString }

    /// Shows what was loaded last time, then keeps it fresh until its task is cancelled.
    public func run() async {
        await recent.loadCache()
        await outbox.load()
        await lifecycle.whileActive { [self] in
            await connection.poll {
                // In a task of its own, since the return of the connection restarts this one.
                Task { await outbox.sendWaiting() }
                Task { await app?.push.sync(self) }
                await refreshLists()
            }
        }
    }

    /// Call when this workspace is replaced. It breaks the retain cycles with unfinished forms and confirmations.
    func close() {
        connection.route.tunnel.close()
        setup.serverForms = [:]
        confirmation.drop()
    }

    /// For Siri and notifications, which get about 30 seconds and may run on another network than the last call did.
    /// Nil if the work has not ended in time.
    func withoutScreen<Value: Sendable>(_ work: @escaping @MainActor (ILSClient) async -> Value) async -> Value? {
        connection.route.reset()
        if !lifecycle.isActive {
            connection.route.tunnel.close()
            connection.route.tunnel.allowAnotherTry()
        }
        let (outcomes, finish) = AsyncStream<Value>.makeStream()
        Task { finish.yield(await platform.stayingAwake { await work(connection.client.impatient) }) }
        let timer = Task {
            try await Task.sleep(for: .seconds(20))
            finish.finish()
        }
        defer { timer.cancel() }
        for await outcome in outcomes { return outcome }
        return nil
    }

    /// A Live Activity can start only while the app is showing, so it cannot wait for the next check.
    func noteWorkBegan() { if platform.push != nil { connection.checkNow() } }

    /// The button on the connection's banner.
    public func actOnBanner() {
        if connection.needsLogin { return navigation.present(.claudeLogin) }
        if connection.needsPairing { app?.pairAgain(with: connection.server) } else { connection.tryNow() }
    }

    /// Makes a call that the user asked for. A failure becomes a toast.
    @discardableResult
    func attempt<Value>(_ call: (ILSClient) async throws -> Value) async -> Value? {
        do {
            return try await platform.stayingAwake { try await connection.perform(call) }
        } catch {
            toasts.show(error)
            return nil
        }
    }

    /// Like `attempt`, but if the call needs a folder that is not trusted, it asks, and then calls `retry`.
    func attempt<Value>(
        _ call: (ILSClient) async throws -> Value, onceTrusted retry: @escaping @MainActor () async -> Void
    ) async -> Value? {
        do {
            return try await platform.stayingAwake { try await connection.perform(call) }
        } catch {
            if let question = error.trustQuestion { ask(question, then: retry) } else { toasts.show(error) }
            return nil
        }
    }

    func ask(_ question: TrustQuestion, then goOn: @escaping @MainActor () async -> Void) {
        confirmation.ask(question.text, button: "Trust") { [self] in
            if await attempt({ try await $0.trustFolder(question.path) }) != nil { await goOn() }
        }
    }

    func refreshLists() async {
        await recent.refresh()
        if let showing = app?.workspace?.navigation, showing.destination == .sessions, showing.path.isEmpty {
            await sessions.refresh()
        }
        if navigation.path.last == .trash { await trash.refresh() }
        await refreshShownScreens()
    }

    func refreshShownScreens() async { for refresh in shownScreens.values { await refresh() } }

    /// Refreshes a screen now and with the lists, until its task is cancelled.
    func keepFresh(_ refresh: @escaping @MainActor @Sendable () async -> Void) async {
        let id = UUID()
        shownScreens[id] = refresh
        defer { shownScreens[id] = nil }
        await lifecycle.whileActive(refresh)
    }

    /// Asks the server to scan for transcripts that it has missed. If it is unreachable, the banner reports that.
    func rescan() async {
        guard (try? await connection.perform { try await $0.scanSessions(limit: 1) }) != nil else { return }
        try? await platform.pause(Self.scanPause)
        connection.checkNow()
    }

    func note(_ session: Session) {
        latest = session
        for list in lists { list.replace(session.id, with: session) }
    }

    /// Treats the sessions that a list has just loaded as the most recent state.
    func noteLoaded(_ loaded: [Session]) {
        latest = loaded.first { $0.id == latest?.id } ?? latest
        deleted.subtract(loaded.filter { $0.deletedAt == nil }.map(\.id))
    }

    /// For a session that was deleted, here or elsewhere. Its draft stays, since it can be restored.
    func forget(_ sessionID: String) {
        for list in lists { list.replace(sessionID, with: nil) }
        deleted.insert(sessionID)
        ChatCache(cache).remove(sessionID)
    }

    func composer(for sessionID: String) -> ComposerModel {
        let composer = composers[sessionID] ?? ComposerModel(sessionID: sessionID, in: self)
        composers[sessionID] = composer
        return composer
    }

    func knownSession(_ id: String) -> Session? {
        latest?.id == id ? latest : lists.lazy.flatMap(\.items).first { $0.id == id }
    }

    /// Fetches the session from the server, since a list's copy can be half a minute old.
    func freshSession(_ id: String) async -> Session? {
        let session = await attempt { try await $0.session(id) }
        if let session { note(session) }
        return session
    }

    /// Goes to a session that has just been made.
    func enter(_ session: Session) async {
        note(session)
        navigation.openChat(session.id)
        await refreshLists()
    }

    private var lists: [SessionListModel] { [recent, sessions, projectSessions].compactMap { $0 } }
}

extension Error {
    /// Present if the server refused because a folder is not trusted.
    var trustQuestion: TrustQuestion? {
        if case .refused(let refusal)? = self as? ILSError { refusal.trustQuestion } else { nil }
    }
}

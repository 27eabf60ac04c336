import Foundation
import ILSKit
import ILSShared
import Observation

/// Everything that belongs to the active server. Changing the server replaces it whole, so nothing carries over.
@MainActor @Observable
public final class Workspace: Identifiable {
    public var navigation = Navigation()
    public let connection: Connection
    public let toasts: Toasts
    /// For Home and the sidebar.
    @ObservationIgnored public private(set) lazy var recent = SessionListModel(.recent, in: self)
    @ObservationIgnored public private(set) lazy var sessions = SessionListModel(.all, in: self)
    @ObservationIgnored public private(set) lazy var trash = SessionListModel(.trash, in: self)
    @ObservationIgnored public private(set) lazy var actions = SessionActions(in: self)

    /// The session that was last opened or changed, so that all screens agree about it.
    private(set) var latest: Session?
    @ObservationIgnored weak var app: AppModel?
    let platform: Platform
    let lifecycle: Lifecycle
    let cache: FileStore
    let documents: FileStore

    init(server: SavedServer, app: AppModel) {
        self.app = app
        platform = app.platform
        lifecycle = app.lifecycle
        toasts = app.toasts
        connection = Connection(server: server, platform: app.platform, lifecycle: app.lifecycle)
        cache = app.platform.cache[server.id.uuidString]
        documents = app.platform.documents[server.id.uuidString]
    }

    /// Shows what was loaded last time, then keeps it fresh until its task is cancelled.
    public func run() async {
        await recent.loadCache()
        await lifecycle.whileActive { [self] in await connection.poll { await refreshLists() } }
    }

    /// The button on the connection's banner.
    public func actOnBanner() {
        if connection.state == .unpaired { app?.addServer(at: connection.server.address) } else { lifecycle.restart() }
    }

    /// Makes a call that the user asked for. A failure becomes a toast.
    @discardableResult
    func attempt<Value>(_ call: (ILSClient) async throws -> Value) async -> Value? {
        do {
            return try await connection.perform(call)
        } catch {
            toasts.show(error)
            return nil
        }
    }

    func refreshLists() async {
        await recent.refresh()
        if navigation.destination == .sessions { await sessions.refresh() }
    }

    func note(_ session: Session) {
        latest = session
        for list in [recent, sessions] { list.replace(session.id, with: session) }
    }

    func knownSession(_ id: String) -> Session? {
        latest?.id == id ? latest : (recent.items + sessions.items).first { $0.id == id }
    }

    /// Goes to a session that has just been made.
    func enter(_ session: Session) async {
        note(session)
        navigation.openChat(session.id)
        await refreshLists()
    }
}

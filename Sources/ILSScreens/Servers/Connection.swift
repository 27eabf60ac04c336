import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// Whether a server is reachable. Only the periodic check decides that; other requests can only trigger the
/// check early.
@MainActor @Observable
public final class Connection {
    public enum State: Equatable, Sendable {
        case connecting
        case online
        case offline
        /// The server no longer accepts this phone's token.
        case unpaired
    }

    public private(set) var state = State.connecting
    public internal(set) var status: ServerStatus?

    /// When it last answered. It is saved when the server stops answering, and when the app is left.
    @ObservationIgnored private(set) var lastSeenAt: Date?
    let client: ILSClient
    let route: ServerRoute
    @ObservationIgnored private weak var app: AppModel?
    private let platform: Platform
    private let lifecycle: Lifecycle
    @ObservationIgnored private var waitForNextCheck: Task<Void, Never>?
    @ObservationIgnored private var refusalCount = 0
    @ObservationIgnored private var learnt: (way: ServerRoute.Way, at: ContinuousClock.Instant)?

    init(server: SavedServer, app: AppModel, lifecycle: Lifecycle) {
        (self.app, platform, self.lifecycle, lastSeenAt) = (app, app.platform, lifecycle, server.lastSeenAt)
        route = ServerRoute(server: server, ssh: app.ssh)
        var client = ILSClient(address: server.address, token: try? platform.secrets.secret(for: server.tokenKey))
        (client.pause, client.finder) = (platform.pause, route)
        self.client = client
    }

    public var server: SavedServer { route.server }
    /// The key that the server must have at the address that is in use.
    var currentPin: String? { route.current.flatMap { route.pin(for: $0.url) } }

    /// The address in use, if Safari can open it: not through SSH, and not with ILS's own certificate.
    var originForSafari: String? {
        guard case .direct(let url) = route.current, currentPin == nil else { return nil }
        return String(url.absoluteString.trimmingCharacters(in: ["/"]))
    }

    /// The address in use, or else the one at which the server was paired.
    public var addressLabel: String {
        switch route.current {
        case .direct(let url): url.absoluteString
        case .ssh: app?.ssh.profiles[server.login?.profileID].map { "ssh://\($0.login)" } ?? server.label
        case nil: server.label
        }
    }

    public var indicator: (label: String, tone: Tone) {
        switch state {
        case .connecting: ("Connecting", .neutral)
        case .online: ("Connected", .active)
        case .offline: ("Not connected", .error)
        case .unpaired: ("Not paired", .error)
        }
    }

    /// The banner above every screen, if something is wrong.
    public var banner: (text: String, tone: Tone, action: String)? {
        switch state {
        case .offline where route.hasKeyChanged: (route.problem ?? "", .error, "Pair")
        case .offline: (route.problem ?? Phrase.offline, .warning, "Try now")
        case .unpaired: ("This phone is no longer paired with \(server.name).", .error, "Pair")
        case .connecting, .online: status?.problem.map { ($0, .error, needsLogin ? LoginPhrase.logIn : "Check again") }
        }
    }

    /// The server's indexing progress, while lists, search and usage are still incomplete.
    public var indexProgress: (text: String, fraction: Double)? { state == .online ? status?.index.progress : nil }

    /// Whether only pairing again can help.
    var needsPairing: Bool { state == .unpaired || (state == .offline && route.hasKeyChanged) }

    var needsLogin: Bool { state == .online && status?.loggedIn == false }
    var isIndexing: Bool { status?.index.complete == false }
    var pollInterval: Duration { .seconds(state == .online && isIndexing ? 1 : 30) }

    func perform<Value>(_ call: (ILSClient) async throws -> Value) async throws -> Value {
        do {
            let value = try await call(client)
            noteAnswer()
            return value
        } catch let error as ILSError {
            note(error)
            throw error
        }
    }

    func noteAnswer() { if state == .offline { checkNow() } }

    func checkNow() { waitForNextCheck?.cancel() }

    /// Retries at the user's request. This also retries a refused login, and starts a server that is not running.
    func tryNow() {
        route.tunnel.insist(on: server.login)
        lifecycle.restart()
    }

    /// Finds a route again. Call when the current one may no longer reach the server.
    func findWayAgain() {
        route.reset()
        lifecycle.restart()
    }

    func edit(_ change: (inout SavedServer) -> Void) {
        change(&route.server)
        // A call can outlive its workspace, and the server may have been paired again since.
        if app?.workspaces.contains(where: { $0.connection === self }) == true { app?.update(server) }
    }

    func saveLastSeen() { if server.lastSeenAt != lastSeenAt { edit { $0.lastSeenAt = lastSeenAt } } }

    func note(_ error: ILSError) {
        if error.code == .unauthorized {
            refusalCount += 1
            state = .unpaired
        } else if error.code == nil, state == .online {
            checkNow()
        }
    }

    func check() async {
        let (wasOffline, refusalsBefore) = (state == .offline, refusalCount)
        route.tunnel.allowAnotherTry()
        do {
            status = try await client.impatient.serverStatus()
            route.tunnel.noteServerIsUp()
            // Ignores a response that predates a revocation.
            guard refusalCount == refusalsBefore else { return }
            state = .online
            lastSeenAt = Date()
            if server.machineID != status?.machineId { edit { $0.machineID = status?.machineId } }
            app?.updateBadge()
            if wasOffline { lifecycle.restart() }
        } catch let error as ILSError {
            state = error.code == .unauthorized ? .unpaired : .offline
            saveLastSeen()
        } catch {}
    }

    /// Checks every 30 s, every second while the server indexes, and after 2, 4, 8 … s while there is no answer.
    /// It returns when its task is cancelled.
    func poll(afterEachAnswer: () async -> Void) async {
        var failures = 0
        while !Task.isCancelled {
            await check()
            if state == .online {
                await afterEachAnswer()
                await learnAddresses()
            }
            failures = state == .offline ? failures + 1 : 0
            let delay = failures == 0 ? pollInterval : ILSClient.backOff(afterFailures: failures)
            let wait = Task { [platform] in _ = try? await platform.pause(delay) }
            waitForNextCheck = wait
            await withTaskCancellationHandler(operation: { await wait.value }, onCancel: { wait.cancel() })
        }
    }

    /// At most once in half a minute, since a server that indexes is checked every second.
    private func learnAddresses() async {
        guard let way = route.current,
            learnt?.way != way || learnt.map({ $0.at.duration(to: .now) > .seconds(25) }) == true
        else { return }
        var asker = client.impatient
        asker.address = way.url
        guard let listed = try? await server.addresses.list(from: asker) else { return }
        learnt = (way, .now)
        edit { $0.addresses.learn(listed) }
    }
}

import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// Whether the active server answers. Every call goes through here, so that any of them can tell.
@MainActor @Observable
public final class Connection {
    public enum State: Equatable, Sendable {
        case connecting
        case online
        case offline(reason: String)
        /// The server no longer accepts this phone's token.
        case unpaired
    }

    public let server: SavedServer
    public private(set) var state = State.connecting
    public private(set) var status: ServerStatus?

    let client: ILSClient
    private let platform: Platform
    private let lifecycle: Lifecycle

    private static let pollInterval = Duration.seconds(30)

    init(server: SavedServer, platform: Platform, lifecycle: Lifecycle) {
        var client = ILSClient(address: server.address, token: try? platform.secrets.secret(for: server.tokenKey))
        client.pause = platform.pause
        self.client = client
        self.server = server
        self.platform = platform
        self.lifecycle = lifecycle
    }

    public var indicator: (label: String, tone: Tone) {
        switch state {
        case .connecting: ("Connecting", .neutral)
        case .online: ("Connected", .active)
        case .offline: ("Not connected", .error)
        case .unpaired: ("Not paired", .error)
        }
    }

    /// What stands above every screen, if something is wrong.
    public var banner: (text: String, tone: Tone, action: String)? {
        switch state {
        case .offline: (Phrase.offline, .warning, "Try now")
        case .unpaired: ("This phone is no longer paired with \(server.name).", .error, "Pair")
        case .connecting, .online: status?.problem.map { ($0, .error, "Check again") }
        }
    }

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

    func noteAnswer() {
        let wasOffline = if case .offline = state { true } else { false }
        if state != .online { state = .online }
        if wasOffline { lifecycle.restart() }
    }

    func note(_ error: ILSError) {
        switch error.code {
        case nil: state = .offline(reason: error.sentence)
        case .unauthorized: state = .unpaired
        default: break
        }
    }

    func check() async {
        if let status = try? await perform({ try await $0.serverStatus() }) { self.status = status }
    }

    /// Checks every 30 s, and after 2, 4, 8 … s while there is no answer. It returns when its task is cancelled.
    func poll(afterEachAnswer: () async -> Void) async {
        var failures = 0
        repeat {
            await check()
            if state == .online { await afterEachAnswer() }
            failures = if case .offline = state { min(failures + 1, 5) } else { 0 }
        } while (try? await platform.pause(
            failures == 0 ? Self.pollInterval : min(.seconds(1 << failures), Self.pollInterval))) != nil
    }
}

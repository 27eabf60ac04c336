import Foundation
import ILSKit
import ILSPresentation
import ILSSSH
import Observation

/// The one connection to a host. Its terminals, files, forwards and ILS server share it, so a code is asked for once.
@MainActor @Observable
public final class SSHLink {
    public enum State: Equatable, Sendable {
        case idle
        case connecting
        case connected
        case failed(String)
    }

    public private(set) var profile: SSHProfile
    public private(set) var state = State.idle
    public let forwards = PortForwards()

    @ObservationIgnored private(set) var open: SSHConnection?
    /// The error that stops automatic retries, since a host bans an address that keeps sending a wrong password.
    @ObservationIgnored private var refusal: (any Error)?
    @ObservationIgnored private var waits: Set<Task<Void, Never>> = []
    @ObservationIgnored private var steps: LoginSteps
    private let login = SharedWork<SSHConnection>()
    private let ssh: SSHModel

    init(_ profile: SSHProfile, in ssh: SSHModel) {
        self.profile = profile
        self.ssh = ssh
        steps = LoginSteps(in: ssh)
    }

    public var indicator: (label: String, tone: Tone) {
        switch state {
        case .idle: ("Not connected", .quiet)
        case .connecting: ("Connecting", .warning)
        case .connected: ("Connected", .active)
        case .failed: ("Failed", .error)
        }
    }

    public var problem: String? { if case .failed(let reason) = state { reason } else { nil } }

    /// The current problem, if it is transient and a retry may fix it.
    var passingProblem: String? { refusal == nil ? problem : nil }

    /// Logs in for the sake of the forwards alone. A failure shows in `state`.
    public func connect() async {
        tryAgain()
        _ = try? await connection()
    }

    /// Stops everything that uses the connection, until the user reconnects.
    public func disconnect() {
        let reason = SSHError.failed("You disconnected from \(profile.title).")
        close(because: reason)
        refusal = reason
    }

    /// Makes everything that uses the connection log in again.
    func restart() {
        close(because: .disconnected("The login has changed."))
        refusal = nil
    }

    /// Allows retries again. Call whenever a user action needs the host.
    func tryAgain() {
        refusal = nil
        wake()
    }

    /// Overrides the saved password for the next login. Nil removes the override.
    func useTypedPassword(_ password: String?) { steps.typed = password }

    func update(to edited: SSHProfile) {
        let before = profile
        profile = edited
        if (before.login, before.method, before.keyID) != (edited.login, edited.method, edited.keyID) {
            restart()
        } else if let open, before.forwards != edited.forwards {
            Task { await forwards.open(edited.forwards, through: open) }
        }
    }

    func connection() async throws -> SSHConnection {
        if let open, open.isOpen { return open }
        if let refusal { throw refusal }
        return try await login.value { [self] in try await logIn() }
    }

    /// Retries after 2, 4, 8, 16 and then every 30 s, for as long as the failure is transient.
    func connectionInTheEnd() async throws -> SSHConnection {
        var failures = 0
        while true {
            do {
                return try await connection()
            } catch let error as SSHError where error.isTemporary {
                failures += 1
                await wait(ILSClient.backOff(afterFailures: failures))
            }
        }
    }

    /// Checks whether the connection has died silently. If so, everything that used it reconnects.
    func check() async {
        wake()
        await checkConnection()
    }

    func checkConnection() async { _ = await open?.check() }

    /// iOS takes listening sockets away from an app that it has suspended.
    func resume() async {
        await check()
        if let open, open.isOpen { await forwards.open(profile.forwards, through: open) }
    }

    private func logIn() async throws -> SSHConnection {
        state = .connecting
        do {
            let connection = try await steps.logIn(to: profile)
            try Task.checkCancellation()
            (open, state) = (connection, .connected)
            ssh.profiles.noteLogin(to: profile.id)
            Task { await watch(connection) }
            return connection
        } catch  where !Task.isCancelled {
            state = .failed(error.sentence)
            if (error as? SSHError)?.isTemporary != true { refusal = error }
            throw error
        }
    }

    private func watch(_ connection: SSHConnection) async {
        await forwards.open(profile.forwards, through: connection)
        let reason = await connection.waitUntilClosed()
        guard open === connection else { return }
        open = nil
        forwards.close()
        if state == .connected { state = .failed(reason?.sentence ?? "The connection was closed.") }
        guard !profile.forwards.isEmpty else { return }
        await wait(.seconds(1))
        _ = try? await connectionInTheEnd()
    }

    /// Ends early when there is a reason to try now.
    func wait(_ delay: Duration) async {
        let wait = Task { [ssh] in _ = try? await ssh.platform.pause(delay) }
        waits.insert(wait)
        await withTaskCancellationHandler(operation: { await wait.value }, onCancel: { wait.cancel() })
        waits.remove(wait)
    }

    private func close(because reason: SSHError) {
        (state, steps) = (.idle, LoginSteps(in: ssh))
        login.cancel(with: reason)
        forwards.close()
        open.take()?.close()
        wake()
    }

    private func wake() { for wait in waits { wait.cancel() } }
}

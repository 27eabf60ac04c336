import Foundation
import ILSKit
import ILSSSH
import ILSShared
import Observation

/// Connect by SSH: from nothing but a login to a saved server.
@MainActor @Observable
public final class SSHConnectModel {
    public private(set) var form: ProfileFormModel
    /// What is being done, while something is.
    public private(set) var progress: String?
    public private(set) var problem: String?
    /// Means something only while `offersInstall`.
    public var install: InstallOffer
    public private(set) var offersInstall = false
    /// The terminal with the install, over this screen.
    public var showsTerminal = false
    public let ssh: SSHModel

    @ObservationIgnored private weak var app: AppModel?
    @ObservationIgnored private var task: Task<Void, Never>?
    /// Kept after a failure, so that a retry does not register a second device.
    @ObservationIgnored private var unusedToken: (login: String, token: String)?

    init(app: AppModel) {
        self.app = app
        ssh = app.ssh
        form = ProfileFormModel(nil, in: app.ssh)
        install = InstallOffer(profile: SSHProfile(), folder: "", hasClaude: true)
    }

    public var recent: [SSHProfile] { Array(ssh.profiles.all.prefix(10)) }
    public var canConnect: Bool { progress == nil && !form.login.host.isEmpty && !form.login.username.isEmpty }

    public func connect(to profile: SSHProfile) async {
        guard progress == nil else { return }
        fill(with: profile)
        await connect()
    }

    public func connect() async {
        guard progress == nil else { return }
        (progress, problem, offersInstall) = ("Logging in", nil, false)
        let task = Task {
            do { try await reachServer(through: logIn()) } catch { problem = Task.isCancelled ? nil : error.sentence }
            progress = nil
        }
        self.task = task
        await task.value
    }

    public func cancel() { task?.cancel() }

    public func runInstall() {
        guard offersInstall, let command = install.command else { return }
        ssh.tabs.open(on: install.profile, in: nil, runningFirst: command)
        (ssh.path, showsTerminal) = ([.terminal], true)
    }

    func fill(with profile: SSHProfile) { form = ProfileFormModel(profile, in: ssh) }

    /// Saves the host only after a successful login, so that a typo is never saved and never replaces a password.
    private func logIn() async throws -> SSHLink {
        let entered = try form.checked()
        let saved = ssh.profiles[entered.id].flatMap { $0.login == entered.login ? $0 : nil }
        var profile = saved ?? ssh.profiles.all.first { $0.login == entered.login } ?? SSHProfile()
        (profile.host, profile.port, profile.username) = (entered.host, entered.port, entered.username)
        (profile.method, profile.keyID) = (entered.method, entered.keyID)
        let link = ssh.link(to: profile)
        link.update(to: profile)
        // Only a tested password is saved. Testing one is not worth closing an open connection and its shells.
        let password = link.open == nil ? form.typedPassword : nil
        if password != nil {
            link.restart()
            link.useTypedPassword(password)
        }
        defer { if password != nil { link.useTypedPassword(nil) } }
        link.tryAgain()
        do {
            _ = try await link.connection()
        } catch {
            if let before = ssh.profiles[profile.id] { link.update(to: before) } else { ssh.dropLink(to: profile.id) }
            throw error
        }
        try ssh.profiles.save(profile, password: password)
        ssh.profiles.noteLogin(to: profile.id)
        fill(with: profile)
        return link
    }

    private func reachServer(through link: SSHLink) async throws {
        progress = "Looking for ILS and Claude Code"
        let connection = try await link.connection()
        let remote = try await RemoteILS(on: connection)
        guard remote.program != nil else {
            let repository = install.repository
            install = InstallOffer(profile: link.profile, folder: remote.freeFolder, hasClaude: remote.hasClaude)
            (install.repository, offersInstall) = (repository, true)
            return
        }
        let running = try remote.endpoint()
        progress = running == nil ? "Starting ILS" : "Pairing"
        let endpoint = if let running { running } else { try await remote.start() }
        let forward = try await endpoint.forward(through: connection)
        defer { forward.close() }
        do {
            try await pair(through: ILSClient(address: forward.address).impatient, with: remote, on: link.profile)
        } catch {
            // Such as an sshd that forbids forwarding.
            throw forward.lastFailure ?? error
        }
    }

    private func pair(through stranger: ILSClient, with remote: RemoteILS, on profile: SSHProfile) async throws {
        guard let app else { return }
        _ = try await stranger.health()
        let known = try app.servers.all.first { try $0.login.map { try remote.knows(device: $0.deviceID) } == true }
        var client = stranger
        client.token = try known.flatMap { try app.platform.secrets.secret(for: $0.tokenKey) }
        if client.token == nil {
            if unusedToken?.login != profile.login {
                unusedToken = (profile.login, try await remote.makeToken(named: app.platform.deviceName))
            }
            client.token = unusedToken?.token
        }
        let (name, deviceID) = (try await client.serverStatus().name, try await client.ownDeviceID())
        try Task.checkCancellation()
        // After a revocation it is still the same server, with the same drafts.
        let before = known ?? app.servers.all.first { $0.wasPairedBySSH && $0.login?.profileID == profile.id }
        var server = try known ?? SavedServer(id: before?.id ?? UUID(), address: profile.url, name: name)
        if let before { server.keepWays(of: before) }
        server.login = SavedServer.Login(profileID: profile.id, deviceID: deviceID)
        server.addresses.forgetPin()
        try app.add(server, token: client.token ?? "")
        unusedToken = nil
        app.toasts.show("Connected to \(name)")
    }
}

extension SSHProfile {
    fileprivate var url: URL {
        get throws {
            var parts = URLComponents()
            (parts.scheme, parts.user, parts.port) = ("ssh", username, port == 22 ? nil : port)
            parts.host = host.contains(":") ? "[\(host.prefix { $0 != "%" })]" : host
            guard let url = parts.url else { throw SSHError.invalidInput("\(login) is not a valid address.") }
            return url
        }
    }
}

extension ILSClient {
    func ownDeviceID() async throws -> String {
        guard let own = try await devices(limit: 500).items.first(where: { $0.isCurrent == true }) else {
            throw ILSError.unexpectedReply(status: 200)
        }
        return own.id
    }
}

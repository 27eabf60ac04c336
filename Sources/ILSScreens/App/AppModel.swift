import Foundation
import ILSPresentation
import Observation

/// The root of the app: which server is active, and what links lead to.
@MainActor @Observable
public final class AppModel {
    public enum Stage {
        case launching
        case onboarding(PairingModel)
        case connected(Workspace)
    }

    public private(set) var stage = Stage.launching
    public private(set) var servers = ServerList()
    /// Pairing with another server, shown over the active one.
    public var extraPairing: PairingModel?
    public let toasts: Toasts
    public let lock: AppLock
    public let ssh: SSHModel

    let platform: Platform
    @ObservationIgnored public private(set) lazy var push = NativePush(in: self)
    /// One for each saved server, the active one first.
    public private(set) var workspaces: [Workspace] = []
    @ObservationIgnored private(set) lazy var machines = Machines(in: self)
    private(set) var isActive = true
    @ObservationIgnored private var launching: Task<Void, Never>?
    /// A link that launched the app, held until the saved servers have loaded.
    private var earlyLink: URL?

    public init(platform: Platform) {
        self.platform = platform
        toasts = Toasts(platform: platform)
        lock = AppLock(platform: platform)
        ssh = SSHModel(platform: platform, toasts: toasts, lock: lock)
    }

    public var workspace: Workspace? { if case .connected(let workspace) = stage { workspace } else { nil } }

    /// A notification or Siri can start the app without a screen, so any of them may call it first.
    public func launch() async {
        launching =
            launching
            ?? Task {
                servers = await platform.documents.load("servers") ?? ServerList()
                await ssh.load()
                enterActiveServer()
                if let link = earlyLink.take() { open(link) }
            }
        await launching?.value
    }

    /// Keeps the servers that are not active fresh, until its task is cancelled. Run it again when `workspaces` changes.
    public func followOthers() async {
        await Machines.together(workspaces.dropFirst().flatMap { other in [other.run, other.inbox.run] })
    }

    public func setActive(_ isActive: Bool) {
        guard isActive != self.isActive else { return }
        self.isActive = isActive
        if !isActive { lock.shut() }
        ssh.setActive(isActive)
        for workspace in workspaces {
            // A suspended app loses its ports, and may wake on another network.
            workspace.connection.route.tunnel.setActive(isActive)
            workspace.connection.route.reset()
            workspace.connection.saveLastSeen()
            // The server may have dropped the registration meanwhile.
            if isActive { workspace.pushRegistration = nil }
            workspace.lifecycle.set(isActive: isActive)
        }
    }

    /// The same address can be another machine on another network, and connections do not survive the move.
    public func noteChangeOfNetwork() {
        ssh.checkLinks()
        for workspace in workspaces { workspace.connection.findWayAgain() }
    }

    /// A link with `machine` first switches to that server.
    public func open(_ url: URL) {
        if case .launching = stage {
            earlyLink = url
            return
        }
        guard let link = DeepLink(url) else { return toasts.show("ILS does not know this link.", tone: .error) }
        if let id = URLComponents(url: url, resolvingAgainstBaseURL: false)?.queryItems?.first(where: {
            $0.name == "machine"
        })?.value {
            if let named = workspace(ofMachine: id) {
                activate(named.connection.server)
            } else if servers.active?.machineID != nil {
                return toasts.show("This link is for a machine that this phone is not paired with.", tone: .error)
            }
        }
        open(link)
    }

    /// By the server's own id, or by this phone's id for it.
    func workspace(ofMachine id: String) -> Workspace? {
        workspaces.first { [$0.connection.server.id.uuidString, $0.connection.server.machineID].contains(id) }
    }

    func updateBadge() { platform.setBadge(workspaces.reduce(0) { $0 + ($1.connection.status?.sessionsInNeed ?? 0) }) }

    /// Starts pairing with another server, or with the active one again.
    public func addServer(at address: URL? = nil) { open(.pair(address: address, code: "")) }

    /// False once the user has cancelled it.
    func isShowing(_ pairing: PairingModel) -> Bool {
        if case .onboarding(let shown) = stage { shown === pairing } else { extraPairing === pairing }
    }

    func activate(_ server: SavedServer) {
        if server.id != servers.active?.id { change { $0.activate(server) } }
    }

    func add(_ server: SavedServer, token: String) throws {
        try platform.secrets.setSecret(token, for: server.tokenKey)
        extraPairing = nil
        // A server that is paired again has a new token.
        close { $0 == server.id }
        change { $0.activate(server) }
    }

    func update(_ server: SavedServer) { change(keepingWorkspace: true) { $0.replace(server) } }

    /// Pairs again, by the same method as before.
    func pairAgain(with server: SavedServer) {
        addServer(at: server.wasPairedBySSH ? nil : server.address)
        extraPairing?.isUsingSSH = server.wasPairedBySSH
        if let profile = ssh.profiles[server.login?.profileID] { extraPairing?.bySSH.fill(with: profile) }
    }

    /// Only on this phone. The server still lists the device until it is revoked there.
    func forget(_ server: SavedServer) {
        change(keepingWorkspace: server.id != servers.active?.id) { $0.remove(server) }
    }

    private func open(_ link: DeepLink) {
        if link != .terminal { ssh.isShown = false }
        switch (stage, link) {
        case (.launching, _):
            break
        case (_, .terminal):
            extraPairing = nil
            if let workspace { workspace.showTerminals() } else { ssh.show() }
        case (.onboarding(let pairing), .pair(let address, let code, let pin)):
            pairing.fill(address: address, code: code, pin: pin)
        case (.connected(let workspace), .pair(let address, let code, let pin)):
            // Only prefills the form. Any app or page can open a link, so pairing waits for a tap.
            workspace.navigation.sheet = nil
            extraPairing = PairingModel(app: self)
            extraPairing?.fill(address: address, code: code, pin: pin)
        case (.connected(let workspace), _):
            extraPairing = nil
            workspace.navigation.follow(link)
        case (.onboarding, _):
            toasts.show("Pair with your server first.")
        }
    }

    private func change(keepingWorkspace: Bool = false, _ edit: (inout ServerList) -> Void) {
        let before = servers.all
        edit(&servers)
        platform.documents.save(servers, as: "servers") { [toasts] error in Task { await toasts.show(error) } }
        for gone in before where !servers.all.contains(where: { $0.id == gone.id }) {
            if let workspace = workspaces.first(where: { $0.connection.server.id == gone.id }) {
                push.forget(workspace)
            }
            close { $0 == gone.id }
            try? platform.secrets.setSecret(nil, for: gone.tokenKey)
            for store in [platform.documents, platform.cache] { store[gone.id.uuidString].removeAll() }
        }
        if !keepingWorkspace { enterActiveServer() }
    }

    private func enterActiveServer() {
        workspace?.close()
        workspaces = servers.all.map { server in
            workspaces.first { $0.connection.server.id == server.id } ?? Workspace(server: server, app: self)
        }
        for workspace in workspaces { workspace.connection.route.mayLogIn = workspace === workspaces.first }
        workspaces.first?.navigation = Navigation()
        stage = workspaces.first.map { .connected($0) } ?? .onboarding(PairingModel(app: self))
    }

    private func close(where isClosed: (UUID) -> Bool) {
        for workspace in workspaces where isClosed(workspace.connection.server.id) { workspace.close() }
        workspaces.removeAll { isClosed($0.connection.server.id) }
    }
}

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
    let lifecycle = Lifecycle()
    /// A link that launched the app, held until the saved servers have loaded.
    private var earlyLink: DeepLink?

    public init(platform: Platform) {
        self.platform = platform
        toasts = Toasts(platform: platform)
        lock = AppLock(platform: platform)
        ssh = SSHModel(platform: platform, toasts: toasts, lock: lock)
    }

    public var workspace: Workspace? { if case .connected(let workspace) = stage { workspace } else { nil } }

    public func launch() async {
        guard case .launching = stage else { return }
        servers = await platform.documents.load("servers") ?? ServerList()
        await ssh.load()
        enterActiveServer()
        if let link = earlyLink.take() { open(link) }
    }

    public func setActive(_ isActive: Bool) {
        guard isActive != lifecycle.isActive else { return }
        if !isActive { lock.shut() }
        // A suspended app loses its ports, and may wake on another network.
        workspace?.connection.route.tunnel.setActive(isActive)
        workspace?.connection.route.reset()
        ssh.setActive(isActive)
        lifecycle.set(isActive: isActive)
    }

    /// The same address can be another machine on another network, and connections do not survive the move.
    public func noteChangeOfNetwork() {
        ssh.checkLinks()
        workspace?.connection.findWayAgain()
    }

    public func open(_ url: URL) {
        guard let link = DeepLink(url) else { return toasts.show("ILS does not know this link.", tone: .error) }
        open(link)
    }

    /// Starts pairing with another server, or with the active one again.
    public func addServer(at address: URL? = nil) { open(.pair(address: address, code: "")) }

    /// False once the user has cancelled it.
    func isShowing(_ pairing: PairingModel) -> Bool {
        if case .onboarding(let shown) = stage { shown === pairing } else { extraPairing === pairing }
    }

    func activate(_ server: SavedServer) {
        change { $0.activate(server) }
    }

    func add(_ server: SavedServer, token: String) throws {
        try platform.secrets.setSecret(token, for: server.tokenKey)
        extraPairing = nil
        activate(server)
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
            earlyLink = link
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
            try? platform.secrets.setSecret(nil, for: gone.tokenKey)
            for store in [platform.documents, platform.cache] { store[gone.id.uuidString].removeAll() }
        }
        if !keepingWorkspace { enterActiveServer() }
    }

    private func enterActiveServer() {
        workspace?.close()
        stage =
            servers.active.map { .connected(Workspace(server: $0, app: self)) } ?? .onboarding(PairingModel(app: self))
    }
}

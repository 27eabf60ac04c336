import Foundation
import ILSPresentation
import Observation

/// The root model of the SSH features. It needs no ILS server, and survives switching servers.
@MainActor @Observable
public final class SSHModel {
    public enum Screen: Hashable, Sendable {
        case terminal
        /// The user's home, if there is no path.
        case folder(profileID: UUID, path: String?)
        case forwards(profileID: UUID)
        case keys
        case snippets
        case appearance
    }

    /// Whether the terminal's screens cover the app.
    public var isShown = false
    /// The screens on top of the list of hosts.
    public var path: [Screen] = []
    public var form: ProfileFormModel?
    public let profiles: ProfileStore
    public let keys: KeyStore
    public let snippets: Snippets
    public let appearance: TerminalAppearance
    public let questions = LoginQuestions()
    public let confirmation = Confirmation()
    public let toasts: Toasts
    public let lock: AppLock
    @ObservationIgnored public private(set) lazy var tabs = TerminalTabs(in: self)

    let platform: Platform
    let drafts: SFTPDrafts
    @ObservationIgnored var savingEditors: [SFTPEditorModel] = []
    @ObservationIgnored private var links: [UUID: SSHLink] = [:]

    init(platform: Platform, toasts: Toasts, lock: AppLock) {
        (self.platform, self.toasts, self.lock) = (platform, toasts, lock)
        profiles = ProfileStore(platform: platform, toasts: toasts)
        keys = KeyStore(platform: platform, toasts: toasts)
        snippets = Snippets(platform: platform, toasts: toasts)
        appearance = TerminalAppearance(platform: platform, toasts: toasts)
        drafts = SFTPDrafts(platform: platform, toasts: toasts)
        profiles.onChange = { [weak self] id, profile in self?.noteChange(of: id, to: profile) }
    }

    public func link(to profile: SSHProfile) -> SSHLink {
        let link = links[profile.id] ?? SSHLink(profile, in: self)
        links[profile.id] = link
        return link
    }

    /// Nil if the host has been removed.
    public func link(to profileID: UUID?) -> SSHLink? { profiles[profileID].map { link(to: $0) } }

    /// Comes back to the terminal that was open, if one was.
    public func show() { (isShown, path) = (true, tabs.all.isEmpty ? [] : [.terminal]) }

    public func openTerminal(on profile: SSHProfile, in folder: String? = nil) {
        tabs.open(on: profile, in: folder)
        path = [.terminal]
    }

    public func showTab(_ tab: TerminalTab) {
        tabs.select(tab)
        path = [.terminal]
    }

    public func browse(_ profile: SSHProfile, at folder: String? = nil) {
        link(to: profile).tryAgain()
        path.append(.folder(profileID: profile.id, path: folder))
    }

    /// Nil adds a host.
    public func edit(_ profile: SSHProfile?) { form = ProfileFormModel(profile, in: self) }

    public func askToRemove(_ profile: SSHProfile) {
        let reach = profiles.isSynced ? "from all your phones" : "from this phone"
        confirmation.ask("Remove \(profile.title) \(reach)? Its terminals are closed.", button: "Remove") { [self] in
            for tab in tabs.all where tab.link.profile.id == profile.id { await tabs.close(tab) }
            do { try profiles.remove(profile) } catch { toasts.show(error) }
        }
    }

    public func askToRemove(_ key: SavedKey) {
        let users = profiles.all.filter { $0.keyID == key.id }.map(\.title)
        let warning = users.isEmpty ? "" : " It is used for \(users.joined(separator: ", "))."
        confirmation.ask("Delete \(key.name)? It cannot be brought back.\(warning)", button: "Delete") { [self] in
            do { try keys.remove(key) } catch { toasts.show(error) }
        }
    }

    func load() async {
        await keys.load()
        await profiles.load()
        await snippets.load()
        await appearance.load()
        await drafts.load()
        await tabs.load()
    }

    /// Connections are kept in the background, for as long as iOS lets them, and are tested on return.
    func setActive(_ isActive: Bool) {
        let used = links.values.filter { $0.state != .idle }
        platform.needsTime(!isActive && !used.isEmpty, for: "SSH")
        if isActive { for link in used { Task { await link.resume() } } }
    }

    func checkLinks() { for link in links.values { Task { await link.check() } } }

    /// For a link whose profile was never saved.
    func dropLink(to id: UUID) { links.removeValue(forKey: id)?.disconnect() }

    private func noteChange(of id: UUID, to profile: SSHProfile?) {
        if let profile {
            links[id]?.update(to: profile)
        } else {
            dropLink(to: id)
            for tab in tabs.all where tab.link.profile.id == id { tabs.remove(tab) }
        }
    }
}

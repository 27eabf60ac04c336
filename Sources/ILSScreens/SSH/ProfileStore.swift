import Foundation
import ILSPush

/// The saved hosts, and the host keys that the user has confirmed.
@MainActor
public final class ProfileStore {
    /// Called with a profile that was edited here or on another phone, or with nil if it was removed.
    var onChange: (UUID, SSHProfile?) -> Void = { _, _ in }

    private let profiles: Kept<[SSHProfile]>
    /// Fingerprints by address. They are never synced: each phone confirms a host for itself.
    private let hostKeys: Kept<[String: String]>
    private let secrets: any SecretStore
    private let cloud: ProfileCloud?

    init(platform: Platform, toasts: Toasts) {
        profiles = Kept([], as: "ssh-profiles", in: platform.documents, toasts: toasts)
        hostKeys = Kept([:], as: "ssh-host-keys", in: platform.documents, toasts: toasts)
        secrets = platform.secrets
        cloud = platform.cloud.map(ProfileCloud.init)
    }

    /// The one used last comes first.
    public var all: [SSHProfile] {
        profiles.value.sorted {
            ($1.lastConnected ?? .distantPast, $0.title) < ($0.lastConnected ?? .distantPast, $1.title)
        }
    }

    public var isSynced: Bool { cloud != nil }

    subscript(id: UUID?) -> SSHProfile? { profiles.value.first { $0.id == id } }

    func load() async {
        await profiles.load()
        await hostKeys.load()
        cloud?.store.observe { [weak self] in self?.sync() }
        sync()
    }

    /// Without a new password the saved one is kept, unless the login has changed.
    func save(_ profile: SSHProfile, password: String? = nil) throws {
        var profile = profile
        let before = self[profile.id]
        // Later than the edit that it replaces, even if that came from a phone whose clock is ahead.
        profile.edited = max(Date().timeIntervalSince1970, (before?.edited ?? 0) + 1)
        profile.lastConnected = before?.lastConnected
        try put(profile, password: password)
        cloud?.publish(profile)
    }

    func remove(_ profile: SSHProfile) throws {
        try drop(profile)
        cloud?.publishRemoval(of: profile)
    }

    func noteLogin(to id: UUID) {
        guard let index = profiles.value.firstIndex(where: { $0.id == id }) else { return }
        profiles.value[index].lastConnected = Date()
    }

    func hasPassword(_ profile: SSHProfile) -> Bool {
        self[profile.id]?.login == profile.login && (try? secrets.secret(for: profile.passwordKey)) != nil
    }

    func setPassword(_ password: String?, of profile: SSHProfile) throws {
        try secrets.setSecret(password, for: profile.passwordKey)
    }

    func hostKey(of profile: SSHProfile) -> String? { hostKeys.value[profile.address] }

    func setHostKey(_ fingerprint: String?, of profile: SSHProfile) { hostKeys.value[profile.address] = fingerprint }

    private func put(_ profile: SSHProfile, password: String?) throws {
        // A password must never follow a profile to another host.
        let isElsewhere = self[profile.id].map { $0.login != profile.login } ?? false
        if password != nil || isElsewhere || profile.method == .key { try setPassword(password, of: profile) }
        profiles.value = profiles.value.filter { $0.id != profile.id } + [profile]
        onChange(profile.id, profile)
    }

    private func drop(_ profile: SSHProfile) throws {
        try setPassword(nil, of: profile)
        profiles.value.removeAll { $0.id == profile.id }
        onChange(profile.id, nil)
    }

    private func sync() {
        guard let cloud else { return }
        let entries = cloud.entries
        for (id, entry) in entries where entry.edited > self[id]?.edited ?? 0 {
            if var theirs = entry.profile {
                (theirs.keyID, theirs.lastConnected) = (self[id]?.keyID, self[id]?.lastConnected)
                try? put(theirs, password: nil)
            } else if let mine = self[id] {
                try? drop(mine)
            }
        }
        for mine in profiles.value where mine.edited > entries[mine.id]?.edited ?? 0 { cloud.publish(mine) }
    }
}

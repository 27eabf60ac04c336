import Foundation

/// Small values that all of the user's phones share. On a phone this is iCloud's key-value store.
@MainActor
public protocol CloudStore: Sendable {
    var values: [String: Data] { get }
    func set(_ value: Data, for key: String)
    /// Calls back whenever another phone has changed something.
    func observe(_ changed: @escaping @MainActor @Sendable () -> Void)
}

/// Profiles in the cloud, each under its own key, so that edits to different ones never collide.
@MainActor
struct ProfileCloud {
    struct Entry: Codable {
        /// Nil marks a deleted profile. Without this tombstone, a phone that still has the profile would restore it.
        let profile: SSHProfile?
        let edited: Double
    }

    let store: any CloudStore

    var entries: [UUID: Entry] {
        store.values.reduce(into: [:]) { entries, stored in
            guard let id = UUID(uuidString: stored.key),
                let entry = try? JSONDecoder().decode(Entry.self, from: stored.value), entry.profile?.id ?? id == id
            else { return }
            entries[id] = entry
        }
    }

    func publish(_ profile: SSHProfile) {
        var shared = profile
        (shared.keyID, shared.lastConnected) = (nil, nil)
        write(Entry(profile: shared, edited: profile.edited), for: profile.id)
    }

    func publishRemoval(of profile: SSHProfile) {
        write(Entry(profile: nil, edited: max(Date().timeIntervalSince1970, profile.edited + 1)), for: profile.id)
    }

    private func write(_ entry: Entry, for id: UUID) {
        if let data = try? JSONEncoder().encode(entry) { store.set(data, for: id.uuidString) }
    }
}

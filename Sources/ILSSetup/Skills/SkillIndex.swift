import HostSystem
import ILSCore

/// Caches the skills in each skills folder, and rereads only those that have changed.
///
/// It owns the cached listings. There is no lock: scans run off the actor and may overlap, and the last to finish is
/// stored. A scan that began before `invalidate()` still returns its result, but does not store it.
actor SkillIndex {
    private struct Listing {
        let stamp: FileStamp?
        let entries: [SkillEntry]
        var checkedAt = ContinuousClock.now
    }

    /// Up to this many skills, every request checks every file. Above it, a request checks only the folder, which shows
    /// additions and removals, and edits are found by a background scan.
    private static let fewSkills = 300

    private let changes: ChangeSignal
    private var listings: [String: Listing] = [:]
    /// Counts invalidations, so that a scan that began before one is not taken for current.
    private var generation = 0

    init(changes: ChangeSignal) { self.changes = changes }

    /// Sorted by name.
    func entries(in folder: String) async -> [SkillEntry] {
        guard let listing = listings[folder], listing.entries.count > Self.fewSkills,
            await offload({ FileStamp(folder) }) == listing.stamp
        else { return await scan(folder) }
        if listing.checkedAt.duration(to: .now) > .seconds(1) {
            listings[folder]?.checkedAt = .now
            Task { if await !scan(folder).elementsEqual(listing.entries, by: ===) { changes.post() } }
        }
        return listing.entries
    }

    /// Makes the next request look at every file.
    func invalidate() {
        generation += 1
        listings = listings.mapValues { Listing(stamp: nil, entries: $0.entries) }
    }

    private func scan(_ folder: String) async -> [SkillEntry] {
        let (old, startedIn) = (listings[folder]?.entries ?? [], generation)
        let (stamp, entries) = await offload { (FileStamp(folder), Self.read(folder, reusing: old)) }
        if generation == startedIn { listings[folder] = Listing(stamp: stamp, entries: entries) }
        return entries
    }

    private static func read(_ folder: String, reusing old: [SkillEntry]) -> [SkillEntry] {
        let known = Dictionary(old.map { ($0.name, $0) }) { $1 }
        let names = ((try? Files.names(in: folder)) ?? []).map { ($0.lowercased(), $0) }.sorted(by: <)
        return names.compactMap { SkillEntry.read("\(folder)/\($1)", name: $1, known: known[$1]) }
    }
}

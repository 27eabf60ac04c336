import ILSShared

/// Sends a page the difference between what it shows and what it should.
struct Patcher {
    /// What a page shows: for each region, its fragments' keys and hashes in order.
    typealias Contents = [String: [Shown]]

    struct Shown: Codable, Equatable {
        let key: String
        let hash: String
    }

    struct Patch: Encodable {
        struct Change: Encodable {
            let key: String
            let hash: String
            /// How many UTF-16 units of the HTML last sent for this key stay. A growing reply costs only its new end.
            let keep: Int
            let html: String
        }

        /// The keys that now stand between the first `head` and the last `tail` fragments.
        struct Order: Encodable {
            let head: Int
            let tail: Int
            let keys: [String]
        }

        let region: String
        let order: Order?
        let changes: [Change]
    }

    /// Delivers a list of patches, as JSON, to the page.
    typealias Sink = @Sendable ([UInt8]) async throws -> Void

    private var contents: Contents
    private var lastSent: [String: [String: String]] = [:]

    init(contents: Contents) { self.contents = contents }

    mutating func send(_ regions: [Region], to sink: Sink) async throws {
        let patches = regions.compactMap { patch(for: $0) }
        guard !patches.isEmpty else { return }
        try await sink(Array(WireFormat.encoder.encode(patches)))
    }

    mutating func patch(for region: Region) -> Patch? {
        let shown = contents[region.name] ?? []
        let wanted = region.fragments.map { Shown(key: $0.key, hash: $0.hash) }
        guard shown != wanted else { return nil }
        let hashes = Dictionary(shown.map { ($0.key, $0.hash) }) { first, _ in first }
        let changed = region.fragments.filter { hashes[$0.key] != $0.hash }
        let before = lastSent[region.name] ?? [:]
        contents[region.name] = wanted
        lastSent[region.name] = Dictionary(changed.map { ($0.key, $0.html.source) }) { first, _ in first }
        return Patch(
            region: region.name, order: order(from: shown.map(\.key), to: wanted.map(\.key)),
            changes: changed.map { change(to: $0, from: before[$0.key] ?? "") })
    }

    private func order(from old: [String], to new: [String]) -> Patch.Order? {
        guard old != new else { return nil }
        let head = zip(old, new).prefix { $0 == $1 }.count
        let tail = zip(old[head...].reversed(), new[head...].reversed()).prefix { $0 == $1 }.count
        return Patch.Order(head: head, tail: tail, keys: Array(new[head...].dropLast(tail)))
    }

    private func change(to fragment: Fragment, from old: String) -> Patch.Change {
        let new = fragment.html.source.unicodeScalars
        var (keep, split) = (0, new.startIndex)
        for (oldScalar, newScalar) in zip(old.unicodeScalars, new) {
            guard oldScalar == newScalar else { break }
            keep += UTF16.width(newScalar)
            split = new.index(after: split)
        }
        return Patch.Change(key: fragment.key, hash: fragment.hash, keep: keep, html: String(new[split...]))
    }
}

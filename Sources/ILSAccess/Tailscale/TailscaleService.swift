import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// Asks Tailscale about this machine, and keeps an entry of `tailscale serve` leading to the server while that is
/// wanted.
///
/// The entry has a port of its own, so that no other site shares ILS's origin, and is removed when the server stops.
/// An entry that the user made is never changed. `turns` serializes every change. `describe` does not take it.
package actor TailscaleService {
    /// The entry that ILS made. It is stored before it is made, so that the next server knows it after a crash, and it
    /// stays stored so that the address stays the same.
    private struct Entry: Codable, Equatable {
        let port: Int
        let target: String
        /// False once it has been removed.
        var isMade: Bool
    }

    private static let entryKey = "tailscaleEntry"
    private static let previewsKey = "tailscalePreviews"
    /// Not 443. The user's next `tailscale serve 3000` would replace the entry there without a word, and that dev server
    /// would have ILS's origin, and with it the tokens of all paired browsers.
    private static let ports = Array(4570...4589)

    private let book: AddressBook
    private let settings: ServiceSettings
    private let preferences: StoredPreferences
    private let clock: any TimeSource
    private let turns = AsyncLock()
    private var isInstalled = false
    private var obstacle: String?
    private var surveyedAt: Duration?
    private var problem: String?
    /// Set while the switch is on.
    private var watch: Task<Void, Never>?
    private var cleanUp: Task<Void, Never>?

    init(book: AddressBook, settings: ServiceSettings, preferences: StoredPreferences, clock: any TimeSource) {
        (self.book, self.settings, self.preferences, self.clock) = (book, settings, preferences, clock)
    }

    /// Call it once the server listens.
    func resume() async throws {
        if try await preferences.isOn(.tailscaleServe) { startWatching() }
        await adjust()
        await withdrawPreviews { _ in true }
        if watch == nil, await turns.withLock({ (try? await withdraw()) == nil }) { keepWithdrawing() }
    }

    func close() async {
        cleanUp.take()?.cancel()
        guard let stopping = watch.take() else { return }
        stopping.cancel()
        await turns.withLock { try? await withdraw() }
    }

    /// If Tailscale refuses to serve, this throws its reason and the switch stays off. Switching off always works, but
    /// throws if the entry may still be there.
    func set(isOn: Bool) async throws {
        try await turns.withLock {
            if isOn { try await serve() }
            try await preferences.set(.tailscaleServe, isOn: isOn)
            problem = nil
            guard !isOn else { return startWatching() }
            watch.take()?.cancel()
            do { try await withdraw() } catch {
                problem = "ILS keeps trying to remove its entry. \(APIError.sentence(for: error))"
                keepWithdrawing()
                throw APIError(.unavailable, problem ?? "")
            }
        }
    }

    func status() async -> RemoteAccess.TailscaleServe {
        if surveyedAt.map({ clock.uptime - $0 > .seconds(5) }) != false { await survey() }
        var status = RemoteAccess.TailscaleServe()
        (status.isInstalled, status.isOn, status.url) = (isInstalled, watch != nil, book.state.servedURL)
        status.problem = obstacle ?? problem
        return status
    }

    package func usedPorts() async throws -> Set<Int> { try await program().served().ports }

    /// Adds an entry that leads to a preview on loopback.
    package func servePreview(_ localPort: Int, onPort port: Int) async throws {
        try await turns.withLock {
            let entry = Entry(port: port, target: "http://127.0.0.1:\(localPort)", isMade: true)
            let earlier: [Entry] = try await preferences.value(of: Self.previewsKey) ?? []
            try await preferences.set(Self.previewsKey, to: earlier + [entry])
            try await make(entry, with: program())
        }
    }

    /// Removes the entries of previews at these ports. One that cannot be removed is tried again by the next server.
    package func withdrawPreviews(at isEnding: @Sendable (_ port: Int) -> Bool) async {
        await turns.withLock {
            let entries: [Entry] = (try? await preferences.value(of: Self.previewsKey)) ?? []
            var kept: [Entry] = []
            for entry in entries {
                if isEnding(entry.port), (try? await remove(entry, with: program())) != nil { continue }
                kept.append(entry)
            }
            if kept != entries { try? await preferences.set(Self.previewsKey, to: kept) }
        }
    }

    /// Notes this machine's name and addresses on the tailnet.
    @discardableResult
    func survey() async -> TailscaleProgram? {
        let program = await TailscaleProgram(settings: settings)
        do {
            let status = try await program?.status()
            obstacle = status?.obstacle
            book.note { $0.tailnet = (status?.name, status?.addresses ?? []) }
        } catch {
            obstacle = APIError.sentence(for: error)
        }
        (isInstalled, surveyedAt) = (program != nil, clock.uptime)
        return program
    }

    /// Tailscale may come up after the server, or lose its entries.
    private func startWatching() {
        watch?.cancel()
        watch = Task {
            while (try? await clock.sleep(for: .seconds(problem == nil ? 60 : 5))) != nil {
                // In a task of its own, so that cancelling the watch does not cut a command short.
                await Task { await adjust() }.value
            }
        }
    }

    /// Tailscale stores its entries, so one that could not be removed would come back with it.
    private func keepWithdrawing() {
        cleanUp?.cancel()
        cleanUp = Task {
            while (try? await clock.sleep(for: .seconds(15))) != nil {
                guard await turns.withLock({ watch != nil ? true : (try? await withdraw()) != nil }) else { continue }
                if watch == nil { problem = nil }
                return
            }
        }
    }

    private func adjust() async {
        await turns.withLock {
            guard watch != nil else {
                _ = await survey()
                return
            }
            do {
                try await serve()
                problem = nil
            } catch {
                problem = APIError.sentence(for: error)
                book.note { $0.servedURL = nil }
            }
        }
    }

    private func serve() async throws {
        let program = try await program()
        guard obstacle == nil, let name = book.state.tailnet.name, let local = book.listener?.localURL else {
            throw APIError(.unavailable, obstacle ?? TailscalePhrase.starting)
        }
        // A certificate is for a host name and would not match. Skipping the check is safe on this local hop.
        let target = local.replacing("https:", with: "https+insecure:")
        let served = try await program.served()
        let earlier: Entry? = try await preferences.value(of: Self.entryKey)
        let own = earlier.flatMap { $0.isMade && served.leads(name, port: $0.port, to: $0.target) ? $0 : nil }
        let free = ([earlier?.port].compactMap(\.self) + Self.ports).first { !served.ports.contains($0) }
        guard let port = own?.port ?? free else { throw APIError(.conflict, TailscalePhrase.noPort) }
        if own?.target != target {
            let entry = Entry(port: port, target: target, isMade: true)
            try await preferences.set(Self.entryKey, to: entry)
            try await make(entry, with: program)
        }
        book.note { $0.servedURL = "https://\(name):\(port)" }
    }

    /// Removes the entry if it is still the one that ILS made.
    private func withdraw() async throws {
        book.note { $0.servedURL = nil }
        guard var entry: Entry = try await preferences.value(of: Self.entryKey), entry.isMade,
            let program = await survey()
        else { return }
        try await remove(entry, with: program)
        entry.isMade = false
        try await preferences.set(Self.entryKey, to: entry)
    }

    private func program() async throws -> TailscaleProgram {
        guard let program = await survey() else { throw APIError(.unavailable, TailscalePhrase.notInstalled) }
        return program
    }

    private func make(_ entry: Entry, with program: TailscaleProgram) async throws {
        let said = try await program.serve(entry.target, onPort: entry.port)
        guard try await leads(entry, with: program) else { throw APIError(.unavailable, TailscalePhrase.refusal(said)) }
    }

    private func remove(_ entry: Entry, with program: TailscaleProgram) async throws {
        if try await leads(entry, with: program) { try await program.stopServing(onPort: entry.port) }
    }

    private func leads(_ entry: Entry, with program: TailscaleProgram) async throws -> Bool {
        let served = try await program.served()
        guard let name = book.state.tailnet.name else {
            throw APIError(.unavailable, obstacle ?? TailscalePhrase.starting)
        }
        return served.leads(name, port: entry.port, to: entry.target)
    }
}

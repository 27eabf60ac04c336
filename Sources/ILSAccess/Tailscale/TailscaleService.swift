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
        guard let program = await survey() else { throw APIError(.unavailable, TailscalePhrase.notInstalled) }
        guard obstacle == nil, let name = book.state.tailnet.name, let local = book.listener?.localURL else {
            throw APIError(.unavailable, obstacle ?? TailscalePhrase.starting)
        }
        // A certificate is for a host name and would not match. Skipping the check is safe on this local hop.
        let target = local.replacing("https:", with: "https+insecure:")
        let served = try await program.served()
        let earlier: Entry? = try await preferences.value(of: Self.entryKey)
        let own = earlier.flatMap { $0.isMade && served.leads(name, port: $0.port, to: $0.target) ? $0 : nil }
        let free = ([earlier?.port].compactMap(\.self) + Self.ports).first { !served.uses(port: $0) }
        guard let port = own?.port ?? free else { throw APIError(.conflict, TailscalePhrase.noPort) }
        if own?.target != target {
            try await preferences.set(Self.entryKey, to: Entry(port: port, target: target, isMade: true))
            let said = try await program.serve(target, onPort: port)
            guard try await program.served().leads(name, port: port, to: target) else {
                throw APIError(.unavailable, TailscalePhrase.refusal(said))
            }
        }
        book.note { $0.servedURL = "https://\(name):\(port)" }
    }

    /// Removes the entry if it is still the one that ILS made.
    private func withdraw() async throws {
        book.note { $0.servedURL = nil }
        guard var entry: Entry = try await preferences.value(of: Self.entryKey), entry.isMade,
            let program = await survey()
        else { return }
        let served = try await program.served()
        guard let name = book.state.tailnet.name else {
            throw APIError(.unavailable, obstacle ?? TailscalePhrase.starting)
        }
        if served.leads(name, port: entry.port, to: entry.target) { try await program.stopServing(onPort: entry.port) }
        entry.isMade = false
        try await preferences.set(Self.entryKey, to: entry)
    }
}

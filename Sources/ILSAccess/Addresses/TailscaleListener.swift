import HostSystem
import ILSCore
import ILSShared

/// A second listener, on the Tailscale address alone. A server on loopback can then be reached there, and still not
/// from the local network.
///
/// It owns the listener and the task that polls for the address. `turns` serializes `adjust()`, the only place where a
/// listener is opened or stopped. Other calls interleave at every `await`, so `status` can see a change in progress.
package actor TailscaleListener {
    /// Serves the same routes and port on another address, and returns a closure that stops that listener.
    package typealias Opener = @Sendable (_ host: String) async throws -> @Sendable () async -> Void

    private let book: AddressBook
    private let preferences: StoredPreferences
    private let clock: any TimeSource
    private let turns = AsyncLock()
    private var open: Opener?
    private var current: (host: String, stop: @Sendable () async -> Void)?
    private var watch: Task<Void, Never>?
    private var closing: Task<Void, Never>?
    private var problem: String?

    init(book: AddressBook, preferences: StoredPreferences, clock: any TimeSource) {
        (self.book, self.preferences, self.clock) = (book, preferences, clock)
    }

    package var status: RemoteAccess.Tailscale {
        var status = RemoteAccess.Tailscale()
        (status.isOn, status.problem) = (watch != nil, problem)
        guard let host = Network.tailscaleAddress(), let listener = book.listener else { return status }
        status.url = listener.url(of: host)
        status.isListening = listener.covers(host) || current?.host == host
        return status
    }

    package func resume(with open: @escaping Opener) async throws {
        self.open = open
        if try await preferences.isOn(.tailscale) { await turnOn() }
    }

    package func set(isOn: Bool) async throws {
        try await preferences.set(.tailscale, isOn: isOn)
        isOn ? await turnOn() : await turnOff()
    }

    package func close() async {
        open = nil
        await turnOff()
        await closing?.value
    }

    /// Starts polling, since Tailscale may come up after the server or get another address.
    private func turnOn() async {
        watch?.cancel()
        watch = Task { while (try? await clock.sleep(for: .seconds(5))) != nil { await adjust() } }
        await adjust()
    }

    private func turnOff() async {
        watch.take()?.cancel()
        await adjust()
    }

    private func adjust() async {
        await turns.withLock {
            let host = watch == nil ? nil : Network.tailscaleAddress()
            problem = nil
            if let old = current, old.host != host {
                current = nil
                // Not awaited, since the request that caused this may be using the old listener.
                closing = Task { await old.stop() }
            }
            if let host, let open, current == nil, book.listener?.covers(host) == false {
                await closing?.value
                do { current = (host, try await open(host)) } catch { problem = "\(error)" }
            }
            book.note(tailscaleHost: current?.host)
        }
    }
}

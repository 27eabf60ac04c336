import Foundation
import ILSKit
import ILSShared
import Observation

/// Finds a route to a server. Every request goes through it, so the token is sent only to an address that has
/// passed the identity challenge since the last failure, network change or return to the app.
@MainActor @Observable
final class ServerRoute: AddressFinder {
    enum Way: Equatable, Sendable {
        case direct(URL)
        /// The local end of an SSH port forward.
        case ssh(URL)

        var url: URL {
            switch self {
            case .direct(let url), .ssh(let url): url
            }
        }
    }

    private struct Stranger: Error { let url: URL }

    var server: SavedServer
    private(set) var current: Way?
    /// Why no route was found, if there is a more specific reason than no response.
    private(set) var problem: String?
    /// Whether the only answer came with a key other than the pinned one.
    var hasKeyChanged: Bool { problem == ILSError.keyChanged.errorDescription }
    let tunnel: ServerTunnel
    /// Only the active server may log in by SSH, which can ask questions. The others use a connection that is open.
    @ObservationIgnored var mayLogIn = true

    /// How long a direct address has before SSH, which may have to ask the user something, is tried too.
    private static let headStart = Duration.seconds(2)
    private let search = SharedWork<URL>()
    /// A generation counter that identifies route searches begun on a previous network.
    @ObservationIgnored private var era = 0
    @ObservationIgnored private var race: AsyncStream<Result<Way, any Error>>.Continuation?

    init(server: SavedServer, ssh: SSHModel) {
        self.server = server
        tunnel = ServerTunnel(in: ssh)
    }

    func address() async throws -> URL {
        // The port of a forward that has closed is free for any other app.
        if case .ssh = current, !tunnel.isOpen { current = nil }
        if let current { return current.url }
        return try await search.value { [self] in try await find() }
    }

    func pin(for address: URL) -> String? { server.addresses.pin(for: address) }

    func noteFailure(at address: URL) {
        guard current?.url == address else { return }
        current = nil
        tunnel.doubt()
    }

    /// Makes the next request search for a route again.
    func reset() {
        current = nil
        era += 1
        race?.finish()
    }

    private func find() async throws -> URL {
        while true {
            let began = era
            do {
                let way = try await firstThatAnswers()
                guard began == era else { continue }
                (current, problem) = (way, nil)
                return way.url
            } catch {
                guard began == era else { continue }
                throw explain(error)
            }
        }
    }

    private func firstThatAnswers() async throws -> Way {
        let entries = server.addresses.entries
        let (outcomes, report) = AsyncStream<Result<Way, any Error>>.makeStream()
        race = report
        var tries: [Task<Void, Never>] = []
        defer { for task in tries { task.cancel() } }
        func start(_ attempt: @escaping @MainActor () async throws -> Way) {
            tries.append(
                Task { do { report.yield(.success(try await attempt())) } catch { report.yield(.failure(error)) } })
        }
        for entry in entries {
            start {
                try await Self.prove(
                    entry, pin: self.pin(for: entry.url), isAlone: entries.count == 1 && self.server.login == nil)
            }
        }
        let wait = Task { _ = try? await Task.sleep(for: entries.isEmpty ? .zero : Self.headStart) }
        defer { wait.cancel() }
        if let login = server.login, entries.isEmpty || tunnel.hasHost(for: login),
            mayLogIn || tunnel.isLoggedIn(for: login)
        {
            start { [tunnel] in
                await wait.value
                try Task.checkCancellation()
                return .ssh(try await tunnel.open(login))
            }
        }
        guard !tries.isEmpty else {
            throw ILSError.unreachable(
                server.login == nil
                    ? "\(server.name) has no address left." : "Switch to \(server.name) to log in by SSH.")
        }
        var failures: [any Error] = []
        for await outcome in outcomes {
            do { return try outcome.get() } catch { failures.append(error) }
            if failures.count == entries.count { wait.cancel() }
            if failures.count == tries.count { break }
        }
        // Prefers a changed key, which is the gravest, and then the SSH error, which is the most specific.
        throw failures.first { $0 as? ILSError == .keyChanged } ?? failures.first { $0 is ServerTunnel.Failure }
            ?? failures.first { $0 is Stranger } ?? failures.first
            ?? CancellationError()
    }

    private static func prove(_ entry: AddressBook.Entry, pin: String?, isAlone: Bool) async throws -> Way {
        var client = ILSClient(address: entry.url).impatient
        client.pin = pin
        if let proof = entry.proof {
            guard try await client.isSameServer(at: proof, pin: pin) else { throw Stranger(url: entry.url) }
        } else if !isAlone || pin != nil {
            _ = try await client.health()
        }
        return .direct(entry.url)
    }

    private func explain(_ error: any Error) -> any Error {
        switch error {
        case ServerTunnel.Failure.notPaired:
            problem = nil
            return ILSError.refused(APIError(.unauthorized, "This phone is no longer paired with \(server.name)."))
        case ServerTunnel.Failure.closed(let reason):
            problem = reason
        case let error as ILSError where error == .keyChanged:
            problem = ILSError.keyChanged.errorDescription
        case let stranger as Stranger:
            problem =
                "What answers at `\(stranger.url.absoluteString)` is not \(server.name). "
                + "If ILS was set up anew there, or now uses HTTPS, scan the code that `ils pair` prints."
        default:
            problem = nil
        }
        return problem.map(ILSError.unreachable) ?? error
    }
}

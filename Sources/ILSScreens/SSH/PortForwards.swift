import Foundation
import ILSPresentation
import ILSSSH
import ILSShared
import Observation

/// The forwards of one host, which are open while it is connected.
@MainActor @Observable
public final class PortForwards {
    private var outcomes: [PortForward: Result<SSHForward, any Error>] = [:]
    /// A counter that identifies the latest attempt to open the forwards, so that stale ones are ignored.
    @ObservationIgnored private var round = 0

    /// The forward for the last link to `localhost` that was opened.
    @ObservationIgnored private var forLink: SSHForward?

    public func status(of forward: PortForward) -> (label: String, tone: Tone) {
        switch outcomes[forward] {
        case nil: ("Closed", .quiet)
        case .failure(let error): (error.sentence, .error)
        case .success(let open): open.lastFailure.map { ($0.sentence, .warning) } ?? ("Open", .active)
        }
    }

    /// Where a browser finds it, while it is open.
    public func address(of forward: PortForward) -> URL? {
        (try? outcomes[forward]?.get()).flatMap { URL(string: "http://127.0.0.1:\($0.localPort)") }
    }

    /// Where this phone finds a page that the host knows as `localhost`.
    func address(of page: PreviewRequest, through connection: SSHConnection) async throws -> URL? {
        forLink.take()?.close()
        let forward = try await connection.forward(localPort: 0, toHost: "localhost", port: page.port)
        forLink = forward
        return URL(string: "http://127.0.0.1:\(forward.localPort)\(page.path ?? "/")")
    }

    func open(_ wanted: [PortForward], through connection: SSHConnection) async {
        close()
        let mine = round
        for forward in wanted {
            let outcome: Result<SSHForward, any Error>
            do {
                outcome = .success(
                    try await connection.forward(localPort: forward.localPort, toHost: forward.host, port: forward.port)
                )
            } catch {
                outcome = .failure(error)
            }
            guard round == mine else { return }
            outcomes[forward] = outcome
        }
    }

    func close() {
        for case .success(let open) in outcomes.values { open.close() }
        forLink.take()?.close()
        outcomes = [:]
        round += 1
    }
}

import Cryptography
import HTTPServer
import HostSystem
import ILSCore

/// Decides who may use one preview: a browser that has traded a ticket for the preview's cookie.
final class PreviewDoor: Sendable {
    static let path = "/.ils/enter"
    private static let (ticketLifetime, ticketLimit) = (Duration.seconds(60), 20)

    private let cookie: String
    private let clock: any TimeSource
    private let tickets = Locked<[(secret: [UInt8], path: String, expiry: Duration)]>([])
    private let lastUse: Locked<Duration>

    /// A browser keeps one set of cookies for all ports of a host, so each preview's has its own name.
    init(port: Int, clock: any TimeSource) {
        (cookie, self.clock) = ("ils_preview_\(port)=\(SecureRandom.bytes(32).hex)", clock)
        lastUse = Locked(clock.uptime)
    }

    var idleTime: Duration { clock.uptime - lastUse.withLock { $0 } }

    /// The path and query that let one browser in, and lead it on to `path`.
    func ticket(to path: String) -> String {
        let secret = SecureRandom.bytes(32).hex
        tickets.withLock {
            $0 = $0.suffix(Self.ticketLimit) + [(Digest.sha256(secret.utf8), path, clock.uptime + Self.ticketLifetime)]
        }
        noteUse()
        return "\(Self.path)?ticket=\(secret)"
    }

    /// Nil unless the request has a ticket that is still good.
    func enter(_ request: HTTPRequest, at origin: String) -> HTTPResponse? {
        let shown = Digest.sha256((request.query["ticket"] ?? "").utf8)
        let ticket = tickets.withLock { all in all.firstIndex { $0.secret == shown }.map { all.remove(at: $0) } }
        guard let ticket, clock.uptime < ticket.expiry else { return nil }
        var response = HTTPResponse.redirect(to: origin + ticket.path)
        response.headers["Set-Cookie"] =
            "\(cookie); Path=/; HttpOnly; SameSite=Lax" + (origin.hasPrefix("https:") ? "; Secure" : "")
        response.headers["Cache-Control"] = "no-store"
        return response
    }

    func admits(_ request: HTTPRequest) -> Bool {
        let expected = Digest.sha256(cookie.utf8)
        guard request.cookies.contains(where: { $0.hasPrefix("ils_") && Digest.sha256($0.utf8) == expected }) else {
            return false
        }
        noteUse()
        return true
    }

    private func noteUse() { lastUse.withLock { $0 = clock.uptime } }
}

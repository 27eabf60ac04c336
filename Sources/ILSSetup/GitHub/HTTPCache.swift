import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Caches the replies of outside services. A stale reply is still served at once, and refreshed in the background.
///
/// It owns the fetches in progress and the rate limits; the replies are in `state.db`. There is no lock, so calls
/// interleave at every `await`. Callers with the same URL and token share a fetch that is in progress.
actor HTTPCache {
    /// Throws unless the reply is a success.
    typealias Check = @Sendable (HTTPReply) throws -> Void

    private static let rowLimit = 500

    private let database: StateDatabase
    private let http: HTTPClient
    private let clock: any TimeSource
    private var fetches: [String: Task<JSONNode, any Error>] = [:]
    /// When each rate limit that has been hit ends. No request is sent under that limit until then.
    private var limits: [String: Date] = [:]

    init(database: StateDatabase, http: HTTPClient, clock: any TimeSource) {
        (self.database, self.http, self.clock) = (database, http, clock)
    }

    /// `quota` names the rate limit that the request counts against.
    func json(_ request: HTTPGet, freshFor seconds: Double, quota: String, check: @escaping Check) async throws
        -> JSONNode
    {
        // Another token may see other things, and has limits of its own.
        let login = request.headers["Authorization"] ?? ""
        let key = Identifier.derived(from: request.url + login)
        let sql = "SELECT fetched_at, body FROM web_cache WHERE key = ?"
        let row = try await database.query(sql, [key]) { (date: $0.date(0), body: $0.string(1)) }.first
        let cached = row.flatMap { try? JSONDocument(text: $0.body).root }
        if let row, let cached, clock.now.timeIntervalSince(row.date) < seconds { return cached }
        let fetch =
            fetches[key]
            ?? Task {
                defer { fetches[key] = nil }
                return try await self.fetch(request, key: key, quota: quota + login, check: check)
            }
        fetches[key] = fetch
        if let cached { return cached }
        return try await fetch.value
    }

    private func fetch(_ request: HTTPGet, key: String, quota: String, check: Check) async throws -> JSONNode {
        if let end = limits[quota], end > clock.now { throw rateLimit(of: request.service, until: end) }
        let reply = try await request.send(through: http)
        if let end = endOfLimit(in: reply) {
            limits[quota] = end
            throw rateLimit(of: request.service, until: end)
        }
        try check(reply)
        let json = reply.body.isEmpty ? nil : try? JSONDocument(text: reply.body).root
        guard reply.status == 200, let json else {
            let words = (json?["message"] ?? json?["detail"])?.string?.prefix(300) ?? "Its reply cannot be read."
            throw APIError(.upstream, "\(request.service) answered with status \(reply.status). \(words)")
        }
        database.enqueue("INSERT OR REPLACE INTO web_cache VALUES (?, ?, ?)", [key, clock.now, json.oneLine])
        database.enqueue(
            "DELETE FROM web_cache WHERE key IN "
                + "(SELECT key FROM web_cache ORDER BY fetched_at DESC LIMIT -1 OFFSET \(Self.rowLimit))")
        return json
    }

    /// GitHub's order: `Retry-After`, else the time at which the used-up quota returns, else a minute.
    private func endOfLimit(in reply: HTTPReply) -> Date? {
        guard reply.status == 403 || reply.status == 429 else { return nil }
        let number = { (name: String) in reply.headers[name].flatMap { Int($0) }.map(Double.init) }
        if let seconds = number("retry-after") { return clock.now + min(seconds, 3600) }
        if number("x-ratelimit-remaining") == 0, let reset = number("x-ratelimit-reset") {
            return min(Date(timeIntervalSince1970: reset), clock.now + 3600)
        }
        return reply.status == 429 || reply.body.contains("rate limit") ? clock.now + 60 : nil
    }

    private func rateLimit(of service: String, until end: Date) -> APIError {
        let seconds = Int(max(1, end.timeIntervalSince(clock.now)).rounded(.up))
        let wait = seconds == 1 ? "1 second" : "\(seconds) seconds"
        return APIError(.rateLimited, "\(service) is limiting requests. Try again in \(wait).", retryAfter: seconds)
    }
}

extension JSONNode {
    var integer: Int? { number.flatMap { Int(exactly: $0) } }
}

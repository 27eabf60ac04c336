import ClaudeCode
import Foundation
import HostSystem
import ILSChat
import ILSCore
import ILSShared

/// Logins to MCP servers from a browser that is not on this machine.
package struct MCPLogins: Sendable {
    private struct Waiting {
        let login: ServerLogin
        let server: MCPServer
        let lapse: Task<Void, any Error>
    }

    /// The page to which a provider sends the browser back.
    package static let returnPath = "/mcp/logged-in"
    /// Each holds a process, so a further login ends the oldest.
    private static let limit = 3

    let mcp: MCPService
    let chat: ChatService
    let clock: any TimeSource
    private let waiting = Locked<[Waiting]>([])

    package func start(_ name: String, scope: ConfigScope?, projectID: String?, origin: String?) async throws
        -> MCPLogin
    {
        if let origin, !Self.isWebAddress(origin) { throw APIError(.validation, "The origin must be an http(s) URL.") }
        let server = try await mcp.server(name, scope: scope, projectID: projectID)
        guard server.type != .stdio else { throw APIError(.validation, "A server that is a command has no login.") }
        let login = try await Self.explaining {
            try await mcp.starting(name, scope: scope, projectID: projectID) {
                try await $0.logIn(to: $1, redirect: origin.map { $0 + Self.returnPath })
            }.result
        }
        guard Self.isWebAddress(login.url) else {
            await login.end()
            throw APIError(.upstream, "The server’s login page is not a web address.")
        }
        let lapse = Task {
            try await clock.sleep(for: .seconds(600))
            await end { $0.login.state == login.state }
        }
        let surplus = waiting.withLock { waiting in
            waiting.append(Waiting(login: login, server: server, lapse: lapse))
            return waiting.dropLast(Self.limit).map(\.login.state)
        }
        await end { surplus.contains($0.login.state) }
        return MCPLogin(url: login.url, returnsToILS: login.usesRedirect)
    }

    /// The address must hold the `state` of a login that waits, which only its browser and its provider know.
    package func finish(callbackURL: String) async throws -> MCPServer {
        let address = callbackURL.trimmingCharacters(in: .whitespacesAndNewlines)
        guard let state = URLComponents(string: address)?.queryItems?.first(where: { $0.name == "state" })?.value else {
            throw APIError(.validation, "Paste the whole address at which the login ended. It has `state=` in it.")
        }
        guard let found = waiting.withLock({ $0.first { $0.login.state == state } }) else {
            throw APIError(.notFound, "This login is over, or has lapsed after ten minutes. Start it again.")
        }
        try await Self.explaining { try await found.login.finish(callbackURL: address) }
        await end { $0.login.state == state }
        await chat.reconnect(server: found.server.name)
        return try await mcp.check(found.server.name, scope: found.server.scope, projectID: found.server.projectId)
    }

    func close() async { await end { _ in true } }

    private func end(where matches: (Waiting) -> Bool) async {
        let ended = waiting.withLock { waiting in
            defer { waiting.removeAll(where: matches) }
            return waiting.filter(matches)
        }
        for one in ended {
            await one.login.end()
            one.lapse.cancel()
        }
    }

    private static func isWebAddress(_ text: String) -> Bool { ["http", "https"].contains(URL(string: text)?.scheme) }

    private static func explaining<Value>(_ step: () async throws -> Value) async throws -> Value {
        do {
            return try await step()
        } catch let failure as ClaudeProgram.Failure {
            throw APIError(.upstream, "The login failed. \(failure)")
        }
    }
}

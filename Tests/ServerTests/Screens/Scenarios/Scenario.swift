import Foundation
import HostSystem
import ILSShared
import Testing

@testable import ILSKit

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// The iPhone app's thirteen main flows, from its screen models to the real server and the real CLI.
///
/// Each records the requests that the app sends, and fails if one of its routes is not among them.
enum Scenario: CaseIterable {
    case firstLaunch, terminalSessions, newSession, severalProjects, resume, fork, mcp
    case settings, plugins, skills, projects, configuration, cancel

    /// A `*` stands for one segment. A route that several flows call is listed under one of them.
    var routes: [String] {
        switch self {
        case .firstLaunch: ["GET /health", "GET /stats", "GET /stats/recent"]
        case .terminalSessions: ["GET /sessions", "GET /sessions/scan", "GET /sessions/transcript/*/*"]
        case .newSession: ["POST /sessions"]
        case .severalProjects: ["POST /chat/stream"]
        case .resume: ["GET /sessions/*", "GET /sessions/*/messages"]
        case .fork: ["POST /sessions/*/fork"]
        case .mcp: ["GET /mcp", "GET /mcp/tools", "POST /mcp", "PUT /mcp/tools", "DELETE /mcp/broken"]
        case .settings: ["GET /config?scope=user"]
        case .plugins:
            [
                "GET /plugins", "GET /plugins/marketplace", "POST /plugins/marketplaces", "POST /plugins/install",
                "POST /plugins/*/enable", "POST /plugins/*/disable", "DELETE /plugins/*",
            ]
        case .skills:
            ["GET /skills", "GET /skills/search?q=review", "POST /skills/install", "GET /skills/*", "DELETE /skills/*"]
        case .projects: ["GET /projects", "GET /projects/*", "GET /projects/*/sessions", "DELETE /sessions/*"]
        case .configuration: ["GET /config?scope=project", "PUT /config"]
        case .cancel: ["POST /chat/cancel/*"]
        }
    }

    func run(
        _ script: Script = [:], isPaired: Bool = true, before prepare: (Sandbox) async throws -> Void = { _ in },
        _ test: @MainActor @Sendable (Phone) async throws -> Void
    ) async throws {
        try await recording { log in
            try await Phone.run(script, isPaired: isPaired, before: prepare) { phone in
                try await test(phone)
                expectRoutes(in: log, besides: phone.box)
            }
        }
    }

    func runWithGitHub(_ test: @MainActor @Sendable (Phone, GitHubMock) async throws -> Void) async throws {
        try await recording { log in
            try await Phone.runWithGitHub { phone, gitHub in
                try await test(phone, gitHub)
                expectRoutes(in: log, besides: phone.box)
            }
        }
    }

    private func recording(_ body: (Locked<[URLRequest]>) async throws -> Void) async throws {
        let log = Locked<[URLRequest]>([])
        let record: @Sendable (URLRequest) -> Void = { request in log.withLock { $0.append(request) } }
        try await Transport.$witness.withValue(record) { try await body(log) }
    }

    /// What the test itself asks of the server has another token, and does not count.
    private func expectRoutes(in log: Locked<[URLRequest]>, besides box: Sandbox) {
        let own = "Bearer \(box.client.token ?? "")"
        let sent = log.withLock { $0.filter { $0.value(forHTTPHeaderField: "Authorization") != own } }
        #expect(routes.filter { route in !sent.contains { $0.matches(route) } } == [], "Not called by \(self)")
    }
}

extension URLRequest {
    /// Paths that would pass for an id.
    private static let fixedNames = ["scan", "search"]

    fileprivate func matches(_ route: String) -> Bool {
        let parts = route.split(separator: /[ ?]/).map(String.init)
        let segments = (url?.path() ?? "").trimmingPrefix(Route.prefix).split(separator: "/").map(String.init)
        let query = (url?.query() ?? "").split(separator: "&").map(String.init)
        return httpMethod == parts[0] && parts.dropFirst(2).allSatisfy(query.contains)
            && segments.elementsEqual(parts[1].split(separator: "/")) { segment, wanted in
                wanted == "*" ? !Self.fixedNames.contains(segment) : segment == wanted
            }
    }
}

struct ScenarioCoverageTests {
    @Test func thirteenScenariosHaveATestEachAndCallThirtySixRoutes() throws {
        let folder = URL(filePath: #filePath).deletingLastPathComponent()
        let tests = try FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil)
            .map { try String(contentsOf: $0, encoding: .utf8) }.joined()
        #expect(Scenario.allCases.filter { tests.contains("Scenario.\($0).run") }.count == 13)
        #expect(Set(Scenario.allCases.flatMap(\.routes)).count == 36)
    }
}

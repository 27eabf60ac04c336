import Foundation
import HTTPServer
import HostSystem
import ILSAPI
import ILSCore
import ILSGate
import ILSServices
import ILSWeb
import Testing

struct RouteTests {
    private func withServices(_ test: (Services) async throws -> Void) async throws {
        try await withScratchFolder { home in
            let settings = ServiceSettings(
                version: "1", name: "test", home: home, environment: ["ILS_CLAUDE": "\(home)/none"])
            let services = try await Services(
                in: DataFolder(creating: "\(home)/.ils"), settings: settings, log: .silent)
            try await test(services)
            await services.close()
        }
    }

    @Test func onlyHealthPairingAndAssetsAnswerAStrangerOnLoopback() async throws {
        try await withServices { services in
            var router = Router<Handler>()
            API(services: services).addRoutes(to: &router)
            let gate = Gate(access: services.access, clock: SystemTime())
            let web = WebApp(services: services, gate: gate)
            web.addRoutes(to: &router)
            let application = Application(router: router, gate: gate, log: .silent, pages: web.failurePages)
            var open: [String] = []
            for route in router.routes + ["GET /api/v1/unknown", "PATCH /health"] {
                let parts = route.split(separator: " ").map(String.init)
                var request = HTTPRequest(method: parts[0], path: parts[1], headers: ["authorization": "Bearer "])
                (request.peerAddress, request.isTLS) = ("127.0.0.1", true)
                if await application.respond(to: request).status != 401 { open.append(route) }
            }
            #expect(
                Set(open) == [
                    "GET /health", "POST /api/v1/auth/pair", "POST /api/v1/server/proof", "GET /api/v1/link",
                    "GET /assets/:version/:id",
                    "GET /pair", "POST /pair", "GET /worker.js", "GET /certificate", "GET /certificate.pem",
                    "GET /certificate.mobileconfig", "GET /certificate/:id",
                    "POST /cookies/renew", "POST /cookies/clear", "GET /mcp/logged-in",
                ])
        }
    }

    @Test func theReferenceListsExactlyTheRoutesOfTheAPI() async throws {
        let file = URL(filePath: #filePath).appending(path: "../../../docs/openapi.yaml").standardized.path
        var (path, documented) = ("", Set<String>())
        for line in try Files.text(of: file).split(separator: "\n") {
            if let match = line.wholeMatch(of: /\s{2}(\/\S*):/) {
                path = match.1.replacing("{", with: ":").replacing("}", with: "").description
            }
            if let match = line.wholeMatch(of: /\s{4}(get|post|put|delete):/) {
                documented.insert("\(match.1.uppercased()) \(path)")
            }
        }
        try await withServices { services in
            var router = Router<Handler>()
            API(services: services).addRoutes(to: &router)
            #expect(Set(router.routes).symmetricDifference(documented) == [])
        }
    }
}

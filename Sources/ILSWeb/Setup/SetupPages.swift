import HTTPServer
import ILSAPI
import ILSServices

/// The addresses of the pages for skills, MCP servers, plugins and settings.
struct SetupPages {
    let services: Services

    func addRoutes(to router: inout Router<Handler>) {}
}

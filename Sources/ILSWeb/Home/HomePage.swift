import HTTPServer
import ILSAPI
import ILSPresentation
import ILSServices

struct HomePage {
    let services: Services

    func show(_ call: Call) async throws -> HTTPResponse {
        let shell = try await Shell(
            title: "Home", place: .home, view: LiveView(list: .init(limit: 10, continuesAt: "/sessions")),
            services: services)
        let status = shell.overview.status
        return shell.page {
            Tag.div(.class("hero")) {
                Tag.h2 { status.name }
                Tag.p { status.claudeSummary }
            }
            Component.newSessionButton()
            Tag.h2(.class("section-title")) { "Recent sessions" }
            shell.overview.list?.html ?? .empty
        }
    }

}

import HTTPServer
import ILSAPI
import ILSPresentation
import ILSServices
import ILSShared

/// Home, the list of all sessions, and the trash.
struct ListPages {
    let services: Services

    func home(_ call: Call) async throws -> HTTPResponse {
        let shell = try await Shell(
            title: "Home", place: .home, view: LiveView(list: .init(limit: 10)), services: services)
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

    func sessions(_ call: Call) async throws -> HTTPResponse {
        let list = LiveView.List(search: call.text("search"), limit: try limit(of: call))
        let shell = try await Shell(title: "Sessions", place: .sessions, view: LiveView(list: list), services: services)
        let justDeleted = call.text("deleted").flatMap { try? Identifier.parse($0, as: "id") }
        return shell.page {
            if let justDeleted {
                Component.banner(Phrase.deleted, tone: .neutral) {
                    Component.postButton("Undo", to: "/sessions/\(justDeleted)/restore")
                }
            }
            Tag.form(.class("toolbar"), .role("search"), .action("/sessions")) {
                Tag.input(
                    .type("search"), .name("search"), .value(list.search ?? ""), .aria("label", "Search"),
                    .placeholder("Search sessions"))
                Tag.a(.class("button"), .href("/trash")) { "Trash" }
                Tag.a(.class("icon-button primary"), .href("/sessions/new"), .aria("label", "New session")) {
                    Icon.plus.html
                }
            }
            shell.overview.list?.html ?? .empty
        }
    }

    func trash(_ call: Call) async throws -> HTTPResponse {
        let view = LiveView(list: .init(isTrash: true, limit: try limit(of: call)))
        let shell = try await Shell(title: "Trash", place: .sessions, view: view, services: services)
        return shell.page { shell.overview.list?.html ?? .empty }
    }

    private func limit(of call: Call) throws -> Int {
        try call.number("limit", in: 1...200_000) ?? SessionList.pageSize
    }
}

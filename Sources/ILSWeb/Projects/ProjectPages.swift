import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSShared

/// The folders that have sessions, and each one's sessions.
struct ProjectPages {
    let overviews: OverviewSource
    let projectsService: ProjectService

    func all(_ call: Call) async throws -> HTTPResponse {
        let projects = try await projectsService.descriptions.adding(to: projectsService.all())
        return try await Shell(title: "Projects", place: .projects, overviews: overviews).page {
            if projects.isEmpty {
                Component.empty(.projects)
                Component.newSessionButton()
            }
            if projects.count > 8 {
                Tag.input(
                    .type("search"), .data("filters", ".card"), .aria("label", "Filter"),
                    .placeholder(Phrase.projectFilterPrompt), .verbatim)
            }
            Tag.div(.class("cards")) { for project in projects { card(project) } }
        }
    }

    func one(_ call: Call) async throws -> HTTPResponse {
        let project = try await projectsService.descriptions.adding(to: projectsService.project(call.id))
        let list = LiveView.List(filter: SessionFilter(projectId: project.id), limit: try ListPages.limit(of: call))
        let shell = try await Shell(
            title: project.name, place: .projects, view: LiveView(list: list), overviews: overviews)
        let search = Component.iconLink(
            .search, Phrase.searchInProject, to: address("/search", ["project": project.id]))
        let commands = Component.iconLink(.checklist, ProjectCommandsForm.title, to: "/projects/\(project.id)/commands")
        let actions = HTML {
            commands
            search
        }
        return shell.page(actions: actions) {
            Component.blurb(project.description)
            Component.facts([("Folder", project.path), ("Sessions", Wording.number(project.sessionCount))])
            Tag.div(.class("choices")) {
                Component.newSessionButton(in: project.path)
                Tag.a(.class("button"), .href(FilePages.link(toFolder: project.path))) { "Files" }
                Component.newTerminalButton("Terminal", ["path": project.path])
            }
            shell.overview.listHTML
        }
    }

    private func card(_ project: Project) -> HTML {
        Tag.a(.class("card"), .href("/projects/\(project.id)")) {
            Tag.span(.class("summary")) {
                Tag.span(.class("headline")) {
                    Tag.span(.class("title")) { project.name }
                    Tag.small { project.listDetails }
                }
                if let text = project.description { Tag.span(.class("blurb"), .attribute("dir", "auto")) { text } }
                Tag.small(.class("mono")) { project.path }
            }
        }
    }
}

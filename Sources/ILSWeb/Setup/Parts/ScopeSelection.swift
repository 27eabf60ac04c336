import ILSGate
import ILSHistory
import ILSPresentation
import ILSShared

/// The scope and the project that a page is about, and the controls that choose them.
struct ScopeSelection {
    let scope: ConfigScope
    let project: Project?
    private let projects: [Project]
    private let path: String
    private let query: [String: String]
    let reveals: Bool

    init(of call: Call, projects service: ProjectService) async throws {
        (scope, path) = (call.scope ?? .user, call.request.path)
        let known = try await service.all()
        var chosen: Project?
        if let id = call.projectID { chosen = try await service.details(of: id) }
        reveals = call.reveals
        query = call.request.query
        project = chosen
        // A folder that has no session yet is not among the known ones.
        projects = if let chosen, !known.contains(where: { $0.id == chosen.id }) { known + [chosen] } else { known }
    }

    /// Whether the scope needs a project, and none is chosen.
    var lacksProject: Bool { scope.needsProject && project == nil }

    var secretsLink: HTML { Component.secretsLink(path: path, query: query) }

    /// An address within the same scope and project.
    func link(_ path: String, name: String? = nil) -> String {
        address(path, ["name": name, "scope": scope == .user ? nil : scope.rawValue, "projectId": project?.id])
    }

    func tabs(_ label: String, _ pages: KeyValuePairs<String, String>) -> HTML {
        Component.tabs(label, pages.map { ($0.key, link($0.value), $0.value == path) })
    }

    /// A scope that needs a project starts with the one used last.
    func scopeTabs(_ scopes: [ConfigScope] = ConfigScope.all) -> HTML {
        let links = scopes.map { choice in
            let project = project ?? (choice.needsProject ? projects.first : nil)
            return (choice.label, address(path, ["scope": choice.rawValue, "projectId": project?.id]), choice == scope)
        }
        return Component.tabs("Scope", links)
    }

    @HTMLBuilder func projectPicker() -> HTML {
        if !projects.isEmpty {
            Tag.form(.class("project-picker"), .action(path), .data("navigates")) {
                if scope != .user { Tag.input(.type("hidden"), .name("scope"), .value(scope.rawValue)) }
                Component.field("Project") {
                    projectSelect(none: !scope.needsProject || project == nil ? Phrase.noProject : nil)
                }
            }
        }
        if let project, let question = project.trustQuestion {
            Component.banner(Phrase.untrusted, tone: .warning) {
                Component.action("Trust", "/projects/\(project.id)/trust", confirmation: question.text)
            }
        }
    }

    /// For a form that adds something. `Call.destination` reads them.
    @HTMLBuilder func destinationFields(_ scopes: [ConfigScope] = ConfigScope.all) -> HTML {
        if !projects.isEmpty {
            Tag.div(.class("destination-fields stack")) {
                let choices = scopes.map { Choice(id: $0.rawValue, label: $0.label) }
                Component.segments("Scope", name: "scope", choices, chosen: scope.rawValue)
                for scope in scopes { Tag.small(.data("for-scope", scope.rawValue)) { scope.explanation } }
                Component.field("Project") { projectSelect(none: nil) }
            }
        }
    }

    private func projectSelect(none: String?) -> HTML {
        let counts = Dictionary(projects.map { ($0.name, 1) }, uniquingKeysWith: +)
        let choices = projects.map { Choice(id: $0.id, label: counts[$0.name] == 1 ? $0.name : $0.path) }
        let first = none.map { [Choice(id: "", label: $0)] } ?? []
        return Component.select("projectId", first + choices, chosen: project?.id ?? "")
    }
}

extension Call {
    var destination: (scope: ConfigScope, projectID: String?) {
        let scope = posted("scope").isEmpty ? .user : ConfigScope(rawValue: posted("scope"))
        return (scope, scope == .user ? nil : request.form["projectId"])
    }
}

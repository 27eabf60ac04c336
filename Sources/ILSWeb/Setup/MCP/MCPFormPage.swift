import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// The form for an MCP server: empty, filled in from the registry, or for one that exists.
struct MCPFormPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let mcp: MCPService
    let mcpRegistry: MCPRegistry

    static let tabs: KeyValuePairs = ["Custom": "/mcp/new", "Registry": "/mcp/registry", "Paste JSON": "/mcp/paste"]

    func showNew(_ call: Call) async throws -> HTTPResponse {
        let selection = try await ScopeSelection(of: call, projects: projects)
        let choice = RegistryChoice(in: call)
        let option = try await choice?.option(from: mcpRegistry)
        return try await SetupFrame("Add MCP server", in: .mcp, back: selection.link("/mcp"), overviews: overviews).page
        {
            selection.tabs("Way to add", Self.tabs)
            Component.guardedForm(choice?.link(in: selection) ?? "/mcp/new", button: "Add server") {
                fields(of: option.map(MCPForm.init) ?? MCPForm())
                for hint in option?.hints ?? [] { Component.caution(hint, tone: .quiet) }
                selection.destinationFields()
            }
        }
    }

    func add(_ call: Call) async throws -> Outcome {
        var form = try await RegistryChoice(in: call)?.option(from: mcpRegistry).map(MCPForm.init) ?? MCPForm()
        form.scope = call.destination.scope
        let definition = try definition(from: form, call, projectID: call.destination.projectID)
        return .go(to: MCPListPage.link(to: try await mcp.add(definition)))
    }

    func show(_ call: Call) async throws -> HTTPResponse {
        let (selection, server) = (try await ScopeSelection(of: call, projects: projects), try await server(for: call))
        let frame = try await SetupFrame(
            "Edit \(server.name)", in: .mcp, back: selection.link("/mcp"), overviews: overviews)
        return frame.page {
            Component.guardedForm(selection.link("/mcp/edit", name: server.name), button: "Save changes") {
                fields(of: MCPForm(server))
                if !call.reveals { Tag.small { Component.sentence(Phrase.maskedSecrets) } }
                selection.secretsLink
            }
        }
    }

    func save(_ call: Call) async throws -> Outcome {
        let definition = try definition(from: MCPForm(await server(for: call)), call, projectID: call.projectID)
        return .go(to: MCPListPage.link(to: try await mcp.update(call.subject, with: definition)))
    }

    private func server(for call: Call) async throws -> MCPServer {
        try await mcp.server(
            call.subject, scope: call.scope ?? .user, projectID: call.projectID, revealing: call.reveals)
    }

    private func definition(from start: MCPForm, _ call: Call, projectID: String?) throws -> MCPDefinition {
        var form = start
        form.type = MCPTransport(rawValue: call.posted("type"))
        form.name = call.posted("name")
        form.command = call.posted("command")
        form.arguments = call.posted("arguments")
        form.variables = call.posted("variables")
        form.url = call.posted("url")
        form.headers = call.posted("headers")
        if let problem = form.problem(projectId: projectID) { throw APIError(.validation, problem) }
        return form.definition(projectId: projectID)
    }

    @HTMLBuilder private func fields(of form: MCPForm) -> HTML {
        let type = Choice(id: form.type.rawValue, label: form.type.label)
        line("Name", name: "name", value: form.name, isRequired: true)
        Component.segments(
            "Type", name: "type", MCPForm.types + (MCPForm.types.contains(type) ? [] : [type]), chosen: type.id)
        Tag.div(.class("stack for-program")) {
            line("Command", name: "command", value: form.command)
            Component.codeField(
                "Arguments", name: "arguments", text: form.arguments, rows: 3, hint: Phrase.mcpArguments)
            Component.codeField(
                "Variables", name: "variables", text: form.variables, rows: 2, hint: Phrase.mcpVariables)
        }
        Tag.div(.class("stack for-address")) {
            line("Address", name: "url", value: form.url)
            Component.codeField("Headers", name: "headers", text: form.headers, rows: 2, hint: Phrase.mcpHeaders)
        }
    }

    private func line(_ label: String, name: String, value: String, isRequired: Bool = false) -> HTML {
        Component.field(label) {
            Tag.input(.name(name), .value(value), .class("mono"), .verbatim, .flag("required", isRequired))
        }
    }
}

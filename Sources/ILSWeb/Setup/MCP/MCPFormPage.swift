import HTTPServer
import ILSAPI
import ILSPresentation
import ILSServices
import ILSShared

/// The form for an MCP server: empty, filled in from the registry, or for one that exists.
struct MCPFormPage {
    let services: Services

    static let tabs: KeyValuePairs = ["Custom": "/mcp/new", "Registry": "/mcp/registry", "Paste JSON": "/mcp/paste"]

    func showNew(_ call: Call) async throws -> HTTPResponse {
        let reach = try await Reach(of: call, services: services)
        let choice = RegistryChoice(in: call)
        let option = try await choice?.option(from: services)
        return try await SetupFrame("Add MCP server", in: .mcp, back: reach.link("/mcp"), services: services).page {
            reach.tabs("Way to add", Self.tabs)
            Component.guardedForm(choice?.link(in: reach) ?? "/mcp/new", button: "Add server") {
                fields(of: option.map(MCPForm.init) ?? MCPForm())
                for hint in option?.hints ?? [] { Component.caution(hint, tone: .quiet) }
                reach.destinationFields()
            }
        }
    }

    func add(_ call: Call) async throws -> Outcome {
        var form = try await RegistryChoice(in: call)?.option(from: services).map(MCPForm.init) ?? MCPForm()
        form.scope = call.destination.scope
        let definition = try definition(from: form, call, projectID: call.destination.projectID)
        return .go(to: MCPListPage.link(to: try await services.setup.mcp.add(definition)))
    }

    func show(_ call: Call) async throws -> HTTPResponse {
        let (reach, server) = (try await Reach(of: call, services: services), try await server(for: call))
        let frame = try await SetupFrame("Edit \(server.name)", in: .mcp, back: reach.link("/mcp"), services: services)
        return frame.page {
            Component.guardedForm(reach.link("/mcp/edit", name: server.name), button: "Save changes") {
                fields(of: MCPForm(server))
                if !call.reveals { Tag.small { Component.sentence(Phrase.maskedSecrets) } }
                reach.secretsLink
            }
        }
    }

    func save(_ call: Call) async throws -> Outcome {
        let definition = try definition(from: MCPForm(await server(for: call)), call, projectID: call.projectID)
        return .go(to: MCPListPage.link(to: try await services.setup.mcp.update(call.subject, with: definition)))
    }

    private func server(for call: Call) async throws -> MCPServer {
        try await services.setup.mcp.server(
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

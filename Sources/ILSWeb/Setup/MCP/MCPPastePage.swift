import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// Adds the MCP servers in a piece of JSON.
struct MCPPastePage {
    let overviews: OverviewSource
    let projects: ProjectService
    let mcp: MCPService

    func show(_ call: Call) async throws -> HTTPResponse {
        let selection = try await ScopeSelection(of: call, projects: projects)
        return try await SetupFrame("Add MCP server", in: .mcp, back: selection.link("/mcp"), overviews: overviews).page
        {
            selection.tabs("Way to add", MCPFormPage.tabs)
            Component.guardedForm("/mcp/paste", button: "Add") {
                Component.codeField("JSON", name: "text", text: "", rows: 8, hint: Phrase.mcpPaste)
                Component.field("Name", hint: Phrase.mcpPasteName) {
                    Tag.input(.name("name"), .class("mono"), .verbatim)
                }
                selection.destinationFields()
            }
        }
    }

    /// All names are checked first, so that a refusal does not leave half of the servers added.
    func add(_ call: Call) async throws -> Outcome {
        let ((scope, projectID), mcp) = (call.destination, mcp)
        let definitions = try definitions(in: call)
        var taken = Set(try await mcp.list(scope: scope, projectID: projectID).map(\.name))
        for name in definitions.compactMap(\.name) where !taken.insert(name).inserted {
            throw APIError(.conflict, "This scope already has an MCP server named \(name).")
        }
        for definition in definitions { _ = try await mcp.add(definition) }
        return .go(to: MCPListPage.link(scope: scope, projectID: projectID))
    }

    private func definitions(in call: Call) throws -> [MCPDefinition] {
        let (paste, name) = (MCPPaste(call.posted("text")), call.posted("name"))
        guard !paste.servers.isEmpty else { throw APIError(.validation, paste.problem ?? Phrase.mcpPaste) }
        return try paste.servers.map { pasted in
            var definition = pasted
            if paste.servers.count == 1, !name.isEmpty { definition.name = name }
            if let problem = MCPRules.problem(inName: definition.name ?? "") { throw APIError(.validation, problem) }
            (definition.scope, definition.projectId) = call.destination
            return definition
        }
    }
}

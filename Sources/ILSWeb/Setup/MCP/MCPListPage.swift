import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// The MCP servers of one scope.
struct MCPListPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let mcp: MCPService

    static func link(to server: MCPServer) -> String { link(scope: server.scope, projectID: server.projectId) }

    static func link(scope: ConfigScope, projectID: String?) -> String {
        address("/mcp", ["scope": scope.rawValue, "projectId": projectID])
    }

    func show(_ call: Call) async throws -> HTTPResponse {
        let frame = try await SetupFrame("MCP servers", in: .mcp, overviews: overviews)
        let selection = try await ScopeSelection(of: call, projects: projects)
        let results = try await Results(for: call) { results in
            guard !selection.lacksProject else { return results.add(.noProjectChosen) }
            let list = { try await mcp.list(scope: selection.scope, projectID: call.projectID, revealing: $0) }
            let servers = try await list(call.reveals)
            let waiting = servers.contains { $0.awaitsApproval == true } ? try await list(true) : []
            results.add(servers, or: .mcpServers) { server in
                row(
                    server, in: selection,
                    approval: waiting.first { $0.id == server.id && $0.awaitsApproval == true }?.approvalQuestion)
            }
        }
        return frame.page {
            selection.scopeTabs(ConfigScope.ofServers)
            selection.projectPicker()
            results.html
            Tag.div(.class("choices")) {
                if selection.scope == .user { Component.action(Phrase.checkAllServers, "/mcp/check-all") }
                selection.secretsLink
            }
            Tag.small { "\(selection.scope.explanation) \(Phrase.mcpTiming)" }
            Component.addButton("Add server", selection.scope == .provided ? "/mcp/new" : selection.link("/mcp/new"))
        }
    }

    func check(_ call: Call) async throws -> Outcome {
        _ = try await mcp.check(call.subject, scope: call.scope ?? .user, projectID: call.projectID)
        return .refresh
    }

    /// The page's live connection tells it of each result.
    func checkAll(_ call: Call) async throws -> Outcome {
        Task { await mcp.checkThoseDue() }
        return .refresh
    }

    func approve(_ call: Call) async throws -> Outcome {
        _ = try await mcp.approve(call.subject, projectID: call.projectID)
        return .refresh
    }

    func setEnabled(_ call: Call) async throws -> Outcome {
        try await mcp.setEnabled(call.switchesOn, call.subject, scope: call.scope ?? .user, projectID: call.projectID)
        return .refresh
    }

    func delete(_ call: Call) async throws -> Outcome {
        try await mcp.delete(call.subject, scope: call.scope ?? .user, projectID: call.projectID)
        return .refresh
    }

    private func row(_ server: MCPServer, in selection: ScopeSelection, approval: String?) -> HTML {
        let link = { (action: String) in selection.link("/mcp/\(action)", name: server.name) }
        let extent = MCPServer.reach(projectName: selection.project?.name)
        return Component.item(server.name, link: server.isEditable ? link("edit") : nil) {
            Component.badge(server.state)
            if server.isEditable {
                Component.menu("Actions for \(server.name)") {
                    Tag.a(.class("button"), .href(link("edit"))) { "Edit" }
                    if server.type != .stdio { Tag.a(.class("button"), .href(link("login"))) { LoginPhrase.logIn } }
                    Component.removal("Delete", link("delete"), confirmation: server.deletionQuestion)
                }
            }
        } details: {
            Tag.code(.class("target")) { server.target }
            Tag.div(.class("item-facts")) {
                for value in server.maskedValues { Tag.code(.class("pill")) { value } }
            }
            Component.caution(server.needsLogin == true ? nil : server.error, tone: .error)
            Component.caution(server.note)
            Component.caution(server.disabledNote, tone: .quiet)
            Tag.div(.class("switch-row")) {
                if let approval {
                    Component.action("Approve", link("approve"), style: "primary", confirmation: approval)
                } else if server.needsLogin == true {
                    Tag.a(.class("button primary"), .href(link("login"))) { LoginPhrase.logIn }
                } else {
                    Component.action(server.checkLabel, link("check"), isDisabled: !server.canBeChecked)
                }
                Tag.small(.aria("hidden", "true")) { "Use \(extent)" }
                Component.toggle("Use \(server.name) \(extent)", isOn: server.isEnabled, link("switch"))
            }
        }
    }
}

import HTTPServer
import ILSAPI
import ILSPresentation
import ILSServices
import ILSShared

/// The MCP servers of one scope.
struct MCPListPage {
    let services: Services

    private var mcp: MCPService { services.setup.mcp }

    static func link(to server: MCPServer) -> String { link(scope: server.scope, projectID: server.projectId) }

    static func link(scope: ConfigScope, projectID: String?) -> String {
        address("/mcp", ["scope": scope.rawValue, "projectId": projectID])
    }

    func show(_ call: Call) async throws -> HTTPResponse {
        let frame = try await SetupFrame("MCP servers", in: .mcp, services: services)
        let reach = try await Reach(of: call, services: services)
        let results = try await Results(for: call) { results in
            guard !reach.lacksProject else { return results.add(.noProjectChosen) }
            let list = { try await mcp.list(scope: reach.scope, projectID: call.projectID, revealing: $0) }
            let servers = try await list(call.reveals)
            let waiting = servers.contains { $0.awaitsApproval == true } ? try await list(true) : []
            results.add(servers, or: .mcpServers) { server in
                row(
                    server, in: reach,
                    approval: waiting.first { $0.id == server.id && $0.awaitsApproval == true }?.approvalQuestion)
            }
        }
        return frame.page {
            reach.scopeTabs(ConfigScope.ofServers)
            reach.projectPicker()
            results.html
            Tag.div(.class("choices")) {
                if reach.scope == .user { Component.action(Phrase.checkAllServers, "/mcp/check-all") }
                reach.secretsLink
            }
            Tag.small { "\(reach.scope.explanation) \(Phrase.mcpTiming)" }
            Component.inReach {
                Tag.a(.class("button primary"), .href(reach.scope == .provided ? "/mcp/new" : reach.link("/mcp/new"))) {
                    Icon.plus.html
                    "Add server"
                }
            }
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

    private func row(_ server: MCPServer, in reach: Reach, approval: String?) -> HTML {
        let link = { (action: String) in reach.link("/mcp/\(action)", name: server.name) }
        let extent = MCPServer.reach(projectName: reach.project?.name)
        return Component.item(server.name, link: server.isEditable ? link("edit") : nil) {
            Component.badge(server.state)
            if server.isEditable {
                Component.menu("Actions for \(server.name)") {
                    Tag.a(.class("button"), .href(link("edit"))) { "Edit" }
                    Component.removal("Delete", link("delete"), confirmation: server.deletionQuestion)
                }
            }
        } details: {
            Tag.code(.class("target")) { server.target }
            Tag.div(.class("item-facts")) {
                for value in server.maskedValues { Tag.code(.class("pill")) { value } }
            }
            Component.caution(server.error, tone: .error)
            Component.caution(server.note)
            Component.caution(server.disabledNote, tone: .quiet)
            Tag.div(.class("switch-row")) {
                if let approval {
                    Component.action("Approve", link("approve"), style: "primary", confirmation: approval)
                } else {
                    Component.action(server.checkLabel, link("check"), isDisabled: !server.canBeChecked)
                }
                Tag.small(.aria("hidden", "true")) { "Use \(extent)" }
                Component.toggle("Use \(server.name) \(extent)", isOn: server.isEnabled, link("switch"))
            }
        }
    }
}

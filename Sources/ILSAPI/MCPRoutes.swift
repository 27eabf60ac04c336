import HTTPServer
import ILSGate
import ILSSetup
import ILSShared

/// Adds the routes for managing, checking and approving MCP servers, and for searching the MCP registry.
struct MCPRoutes: Sendable {
    let mcp: MCPService
    let logins: MCPLogins
    let mcpRegistry: MCPRegistry

    func add(to router: inout Router<Handler>) {
        router.add(Routes.mcpServers) { call, _ in
            Page(
                of: try await mcp.list(scope: call.scope, projectID: call.projectID, revealing: call.reveals),
                in: try call.window())
        }
        router.add(Routes.addMCPServer) { call, definition in try await mcp.add(definition.placed(by: call)) }
        router.add(Routes.mcpServer) { call, _ in
            try await mcp.server(call.name, scope: call.scope, projectID: call.projectID, revealing: call.reveals)
        }
        router.add(Routes.updateMCPServer) { call, definition in
            try await mcp.update(call.name, with: definition.placed(by: call))
        }
        router.add(Routes.deleteMCPServer) { call, _ in
            let place = try call.mcpPlace()
            try await mcp.delete(call.name, scope: place.scope, projectID: place.projectId)
            return Deletion()
        }
        router.add(Routes.checkMCPServer) { call, _ in
            let place = try call.mcpPlace()
            return try await mcp.check(call.name, scope: place.scope, projectID: place.projectId)
        }
        router.add(Routes.approveMCPServer) { call, _ in
            try await mcp.approve(call.name, projectID: call.mcpPlace().projectId)
        }
        router.add(Routes.startMCPLogin) { call, request in
            try await logins.start(call.name, scope: call.scope, projectID: call.projectID, origin: request.origin)
        }
        router.add(Routes.finishMCPLogin) { _, answer in try await logins.finish(callbackURL: answer.callbackUrl) }
        router.add(Routes.checkDueMCPServers) { call, _ in
            let window = try call.window()
            await mcp.checkThoseDue()
            return Page(of: try await mcp.list(scope: .user), in: window)
        }
        router.addSwitch(on: Routes.enableMCPServer, off: Routes.disableMCPServer) { call, isEnabled in
            let place = try call.mcpPlace()
            try await mcp.setEnabled(isEnabled, call.name, scope: place.scope, projectID: place.projectId)
        }
        router.add(Routes.searchMCPRegistry) { call, _ in
            try await mcpRegistry.search(call.text("q"), cursor: call.text("cursor"))
        }
    }
}

extension Call {
    fileprivate func mcpPlace() throws -> MCPPlace {
        var place: MCPPlace = try RequestJSON.decode(request.body)
        place.scope = place.scope ?? scope
        place.projectId = place.projectId ?? projectID
        return place
    }
}

extension MCPDefinition {
    fileprivate func placed(by call: Call) -> MCPDefinition {
        var definition = self
        definition.scope = scope ?? call.scope
        definition.projectId = projectId ?? call.projectID
        return definition
    }
}

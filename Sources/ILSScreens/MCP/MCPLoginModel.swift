import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The sheet in which the user logs in to an MCP server.
@MainActor @Observable
public final class MCPLoginModel {
    public private(set) var login: MCPLogin?
    public private(set) var problem: String?
    public var pastedAddress = ""
    public let server: MCPServer
    private let workspace: Workspace

    public init(_ server: MCPServer, in workspace: Workspace) { (self.server, self.workspace) = (server, workspace) }

    public var page: URL? { login.flatMap { URL(string: $0.url) } }

    /// Starts the login, and closes the sheet once the provider's redirect has completed it.
    public func run() async {
        do {
            login = try await workspace.connection.perform {
                try await $0.startMCPLogin(server, origin: workspace.connection.originForSafari)
            }
        } catch {
            problem = error.sentence
        }
        await workspace.keepFresh { [self] in
            let now = try? await workspace.connection.perform {
                try await $0.mcpServer(server.name, scope: server.scope, projectId: server.projectId)
            }
            if let now, now.status == .healthy, now.checkedAt != server.checkedAt { close() }
        }
    }

    public func finish() async {
        do {
            _ = try await workspace.connection.perform { try await $0.finishMCPLogin(callbackUrl: pastedAddress) }
            close()
            await workspace.refreshShownScreens()
        } catch {
            problem = error.sentence
        }
    }

    private func close() {
        guard workspace.navigation.sheet == .mcpLogin(server) else { return }
        workspace.navigation.sheet = nil
        workspace.toasts.show("Logged in to \(server.name).")
    }
}

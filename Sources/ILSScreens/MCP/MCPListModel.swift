import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The MCP servers of one scope.
@MainActor @Observable
public final class MCPListModel {
    public var scope = ConfigScope.user
    public private(set) var isCheckingAll = false
    public let list: Listing<MCPServer>

    private let workspace: Workspace
    private var setup: SetupActions { workspace.setup }

    public init(in workspace: Workspace) {
        list = Listing(in: workspace)
        self.workspace = workspace
    }

    /// `run` must start again when this changes.
    public var query: [String] { [scope.rawValue, setup.projectChoice] }

    public func run() async {
        let (scope, projectID) = (scope, setup.projectID)
        guard !scope.needsProject || projectID != nil else { return list.clear(saying: .noProjectChosen) }
        let name = "mcp-\(scope.rawValue)-\(setup.projectChoice)"
        let source = Listing<MCPServer>.Source(name: name, empty: .mcpServers, removalKey: \.id) { client, page, _ in
            try await client.mcpServers(scope: scope, projectId: projectID, page: page).findings
        }
        await list.run(source)
    }

    public func add() { workspace.navigation.present(.newMCPServer(scope == .provided ? .user : scope)) }

    /// Starts the user's own servers, apart from those that were checked a short while ago.
    public func checkAll() async {
        isCheckingAll = true
        defer { isCheckingAll = false }
        _ = await workspace.attempt { try await $0.checkDueMCPServers() }
        await list.refresh()
    }
}

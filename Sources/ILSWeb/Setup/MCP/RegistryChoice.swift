import ILSGate
import ILSSetup
import ILSShared

/// Where in the registry an option was found. A link carries this and no command, so it cannot plant one in the form.
struct RegistryChoice {
    let text: String?
    let cursor: String?
    let listing: String
    var index = 0

    func choosing(_ index: Int) -> Self { Self(text: text, cursor: cursor, listing: listing, index: index) }

    func link(in selection: ScopeSelection) -> String {
        address(
            "/mcp/new",
            [
                "listing": listing, "option": "\(index)", "q": text, "cursor": cursor,
                "scope": selection.scope.rawValue,
                "projectId": selection.project?.id,
            ])
    }

    /// Nil if the registry no longer lists it there.
    func option(from registry: MCPRegistry) async throws -> MCPListing.Option? {
        let found = try await registry.search(text, cursor: cursor).items
        return found.first { $0.name == listing }?.options.dropFirst(max(0, index)).first
    }
}

extension RegistryChoice {
    init?(in call: Call) {
        guard let listing = call.text("listing") else { return nil }
        let index = call.text("option").flatMap { Int($0) } ?? 0
        self.init(text: call.text("q"), cursor: call.text("cursor"), listing: listing, index: index)
    }
}

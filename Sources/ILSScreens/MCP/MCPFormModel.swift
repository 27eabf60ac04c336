import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// Adds or edits an MCP server. The registry and pasted JSON only fill in the form, so all is seen before it is saved.
@MainActor @Observable
public final class MCPFormModel {
    public enum Way: String, CaseIterable, Identifiable, Sendable {
        case form = "Custom"
        case registry = "Registry"
        case paste = "JSON"

        public var id: Self { self }
    }

    public var way = Way.form
    public var form: MCPForm
    public var pasted = ""
    public var search = ""
    public let registry: Listing<MCPListing>
    /// What the registry says about the values to fill in.
    public private(set) var hints: [String] = []
    /// Why saving was refused.
    public private(set) var problem: String?
    public private(set) var isSaving = false
    private var hasTriedToSave = false
    public var isAskingToLeave = false
    public private(set) var showsSecrets = false

    private let server: MCPServer?
    private var untouched: MCPForm
    /// The pasted server that is in the form, and those that are saved already.
    private var inForm: MCPDefinition?
    private var added: Set<MCPDefinition> = []
    private let workspace: Workspace

    init(server: MCPServer?, scope: ConfigScope, in workspace: Workspace) {
        var form = server.map(MCPForm.init) ?? MCPForm()
        form.scope = server?.scope ?? scope
        self.form = form
        untouched = form
        self.server = server
        self.workspace = workspace
        registry = Listing(in: workspace)
    }

    public var isNew: Bool { server == nil }
    public var title: String { server?.name ?? "Add a server" }
    public var hasUnsavedChanges: Bool { form != untouched || !pasted.isEmpty }
    public var canSave: Bool { way == .form && !isSaving }
    /// `searchRegistry` must start again when this changes. Nil while the registry is not showing.
    public var registryQuery: String? { way == .registry ? search.trimmingCharacters(in: .whitespaces) : nil }
    /// Shown at the field, from the first attempt to save until the name is fixed.
    public var nameProblem: String? { hasTriedToSave ? form.nameProblem : nil }
    public var pasteProblem: String? { MCPPaste(pasted).problem }
    public var pastedServers: [MCPDefinition] { MCPPaste(pasted).servers.filter { !added.contains($0) } }

    /// The list may be half a minute old, and saving from that would undo what was changed since.
    public func refresh() async {
        guard let server else { return }
        do {
            let fresh = try await workspace.connection.perform {
                try await $0.mcpServer(
                    server.name, scope: server.scope, projectId: server.projectId, reveal: showsSecrets)
            }
            guard !hasUnsavedChanges else { return }
            fill(with: MCPForm(fresh))
            untouched = form
        } catch {
            if (error as? ILSError)?.code == .notFound { problem = error.sentence }
        }
    }

    /// It loads the server again, so it does nothing while the form has unsaved changes.
    public func toggleSecrets() async {
        guard !hasUnsavedChanges else { return }
        showsSecrets.toggle()
        await refresh()
    }

    public func searchRegistry() async {
        guard let words = registryQuery else { return }
        await registry.loadOnce(
            .init(name: "mcp-registry", search: words, empty: .mcpRegistry) { client, _, cursor in
                try await client.searchMCPRegistry(words, cursor: cursor)
            })
    }

    public func use(_ option: MCPListing.Option) {
        fill(with: MCPForm(option))
        hints = option.hints
    }

    public func use(_ definition: MCPDefinition) {
        fill(with: MCPForm(definition))
        inForm = definition
    }

    public func save() async {
        guard canSave else { return }
        let projectID = server?.projectId ?? workspace.setup.projectID
        hasTriedToSave = true
        problem = nameProblem == nil ? form.problem(projectId: projectID) : nil
        guard problem == nil, nameProblem == nil else { return }
        isSaving = true
        defer { isSaving = false }
        do {
            try await send(form.definition(projectId: projectID))
            finish()
        } catch {
            problem = error.sentence
        }
    }

    public func cancel() { if hasUnsavedChanges { isAskingToLeave = true } else { discard() } }

    public func discard() {
        workspace.setup.serverForms[server?.id ?? ""] = nil
        switch workspace.navigation.sheet {
        case .mcpServer, .newMCPServer: workspace.navigation.sheet = nil
        default: break
        }
    }

    func isAbout(_ server: MCPServer?, in scope: ConfigScope) -> Bool {
        server == self.server && (server != nil || scope == untouched.scope)
    }

    private func send(_ definition: MCPDefinition) async throws {
        _ = try await workspace.setup.record { client in
            guard let server else { return try await client.addMCPServer(definition) }
            return try await client.updateMCPServer(server, with: definition)
        }
    }

    private func fill(with new: MCPForm) {
        let scope = form.scope
        (form, way, hints, problem, inForm) = (new, .form, [], nil, nil)
        (form.scope, hasTriedToSave) = (scope, false)
    }

    /// Stays open while pasted servers are left to add.
    private func finish() {
        guard let saved = inForm else { return discard() }
        added.insert(saved)
        guard !pastedServers.isEmpty else { return discard() }
        fill(with: MCPForm())
        (untouched, way) = (form, .paste)
    }

}

import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The subagents or the memory files of the user and the chosen project.
@MainActor @Observable
public final class DocumentListModel {
    public let kind: SetupDocument.Kind
    public let list: Listing<SetupDocument>
    private let workspace: Workspace

    public init(_ kind: SetupDocument.Kind, in workspace: Workspace) {
        (self.kind, self.workspace) = (kind, workspace)
        list = Listing(in: workspace)
    }

    /// `run` must start again when this changes.
    public var query: String { "\(kind.rawValue)-\(workspace.setup.projectChoice)" }

    public func run() async {
        let (kind, projectID) = (kind, workspace.setup.projectID)
        await list.run(
            .init(name: query, empty: kind.emptyNote, removalKey: \.id) { client, page, _ in
                try await client.documents(kind, projectId: projectID, page: page).findings
            })
    }

    public func edit(_ document: SetupDocument) { workspace.navigation.present(.editor(.setupDocument(document))) }

    public func askToDelete(_ document: SetupDocument) {
        workspace.confirmation.ask(document.deletionQuestion, button: "Delete") {
            [setup = workspace.setup, projectID = workspace.setup.projectID] in
            await setup.remove(document.id) { try await $0.deleteDocument(document.id, projectId: projectID) }
        }
    }
}

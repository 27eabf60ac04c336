import HTTPServer
import ILSGate
import ILSSetup
import ILSShared

/// Adds the routes for subagents and memory files.
struct DocumentRoutes: Sendable {
    let documents: DocumentService

    func add(to router: inout Router<Handler>) {
        router.add(Routes.documents) { call, _ in
            guard let kind = SetupDocument.Kind(rawValue: call.text("kind") ?? "") else {
                throw APIError(.validation, "The kind must be subagent or memory.")
            }
            return Page(of: try await documents.list(kind, projectID: call.projectID), in: try call.window())
        }
        router.add(Routes.createSubagent) { _, subagent in try await documents.createSubagent(subagent) }
        router.add(Routes.document) { call, _ in try await documents.text(of: call.id, projectID: call.projectID) }
        router.add(Routes.saveDocument) { call, edit in
            try await documents.save(edit, to: call.id, projectID: call.projectID)
        }
        router.add(Routes.deleteDocument) { call, _ in
            try await documents.delete(call.id, projectID: call.projectID)
            return Deletion()
        }
    }
}

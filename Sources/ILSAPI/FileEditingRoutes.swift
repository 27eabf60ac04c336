import HTTPServer
import ILSGate
import ILSServices
import ILSShared

/// Adds the routes that read and save a file as text.
struct FileEditingRoutes: Sendable {
    let editor: FileEditor

    func add(to router: inout Router<Handler>) {
        router.add(Routes.fileText) { call, _ in try await editor.text(of: call.text("path") ?? "") }
        router.add(Routes.saveFileText) { call, edit in try await editor.save(edit, to: call.text("path") ?? "") }
    }
}

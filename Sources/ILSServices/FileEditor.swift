import ILSMachine
import ILSSetup
import ILSShared

/// Edits the files that the file browser shows whole. Each save is in the settings history, where it can be undone.
package struct FileEditor: Sendable {
    let browser: FileBrowser
    let config: ConfigService

    package func text(of path: String) async throws -> ConfigText {
        try await config.document(at: browser.editablePath(path))
    }

    package func save(_ edit: FileEdit, to path: String) async throws -> ConfigText {
        try await config.save(edit, toDocument: browser.editablePath(path))
    }
}

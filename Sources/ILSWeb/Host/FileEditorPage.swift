import HTTPServer
import ILSGate
import ILSServices
import ILSShared

/// The editor for any text file that the file browser shows.
struct FileEditorPage {
    let overviews: OverviewSource
    let editor: FileEditor

    func show(_ call: Call) async throws -> HTTPResponse {
        let file = try await editor.text(of: call.text("path") ?? "")
        let name = Folder(path: file.path).name
        let query: KeyValuePairs<String, String?> = ["path": file.path]
        return try await SetupFrame(name, in: .host, back: address("/host/file", query), overviews: overviews).page {
            Tag.p(.class("path")) { file.path }
            Component.guardedForm(address("/host/edit", query), button: "Save changes") {
                EditConflict.field(revision: file.revision)
                Component.codeField(
                    "Text", name: "text", text: file.text, rows: 20,
                    hint: "You can undo a save in the settings history.", fileName: name)
            }
        }
    }

    func save(_ call: Call) async throws -> Outcome {
        let path = call.text("path") ?? ""
        return try await EditConflict.saving(call) { revision in
            let saved = try await editor.save(FileEdit(text: call.posted("text"), revision: revision), to: path)
            return .go(to: address("/host/file", ["path": saved.path]))
        } current: {
            let file = try await editor.text(of: path)
            return (file.text, file.revision)
        }
    }
}

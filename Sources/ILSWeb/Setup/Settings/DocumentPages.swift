import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// The lists of subagents and of memory files, and their editor.
struct DocumentPages {
    let overviews: OverviewSource
    let projects: ProjectService
    let documents: DocumentService

    static func path(of kind: SetupDocument.Kind) -> String { "/settings/\(kind.title.lowercased())" }

    func list(_ kind: SetupDocument.Kind, _ call: Call) async throws -> HTTPResponse {
        let selection = try await ScopeSelection(of: call, projects: projects)
        let results = try await Results(for: call) { results in
            results.add(try await documents.list(kind, projectID: call.projectID), or: kind.emptyNote) {
                row($0, in: selection)
            }
        }
        return try await SetupFrame(kind.title, in: .settings, back: "/settings", overviews: overviews).page {
            selection.projectPicker()
            results.html
            if kind == .subagent { Component.addButton(Phrase.newSubagent, selection.link("/settings/subagents/new")) }
        }
    }

    func showNew(_ call: Call) async throws -> HTTPResponse {
        let selection = try await ScopeSelection(of: call, projects: projects)
        let back = selection.link(Self.path(of: .subagent))
        return try await SetupFrame(Phrase.newSubagent, in: .settings, back: back, overviews: overviews).page {
            Component.guardedForm("/settings/subagents/new", button: "Create subagent") {
                SkillEditorPage.newFields(hint: Phrase.subagentDescription, in: selection)
            }
        }
    }

    func create(_ call: Call) async throws -> Outcome {
        _ = try await documents.createSubagent(call.newSkill)
        return .go(to: address(Self.path(of: .subagent), ["projectId": call.destination.projectID]))
    }

    func show(_ call: Call) async throws -> HTTPResponse {
        let document = try await documents.find(call.id, projectID: call.projectID)
        let file = try await documents.text(of: call.id, projectID: call.projectID)
        let link = { (path: String) in address(path, ["projectId": call.projectID]) }
        return try await SetupFrame(
            document.name, in: .settings, back: link(Self.path(of: document.kind)), overviews: overviews
        ).page {
            Tag.p(.class("path")) { file.path }
            Component.guardedForm(link(call.request.path), button: "Save changes") {
                EditConflict.field(revision: file.revision)
                Component.codeField("Text", name: "text", text: file.text, rows: 18, fileName: file.path)
            }
        }
    }

    func save(_ call: Call) async throws -> Outcome {
        try await EditConflict.saving(call) { revision in
            let edit = FileEdit(text: call.posted("text"), revision: revision)
            _ = try await documents.save(edit, to: call.id, projectID: call.projectID)
            return .reload
        } current: {
            let file = try await documents.text(of: call.id, projectID: call.projectID)
            return (file.text, file.revision)
        }
    }

    func delete(_ call: Call) async throws -> Outcome {
        try await documents.delete(call.id, projectID: call.projectID)
        return .refresh
    }

    private func row(_ document: SetupDocument, in selection: ScopeSelection) -> HTML {
        let page = "/settings/documents/\(document.id)"
        return Component.item(document.name, link: selection.link(page)) {
            Component.menu("Actions for \(document.name)") {
                Component.removal("Delete", selection.link("\(page)/delete"), confirmation: document.deletionQuestion)
            }
        } details: {
            Component.blurb(document.description)
            Tag.code(.class("target")) { document.path }
            Component.caution(document.note)
        }
    }
}

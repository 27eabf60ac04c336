import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup

/// The editor for CLAUDE.md.
struct InstructionsPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let config: ConfigService

    func show(_ call: Call) async throws -> HTTPResponse {
        let selection = try await ScopeSelection(of: call, projects: projects)
        let file =
            selection.lacksProject
            ? nil : try await config.instructions(scope: selection.scope, projectID: call.projectID)
        return try await SetupFrame("Instructions", in: .settings, back: "/settings", overviews: overviews).page {
            selection.fileEditor(for: file, at: "/settings/instructions") { file in
                Component.codeField(
                    "CLAUDE.md", name: "text", text: file.text, rows: 13, hint: Phrase.instructionsPurpose,
                    fileName: file.path)
            }
        }
    }

    func save(_ call: Call) async throws -> Outcome {
        try await EditConflict.saving(call) { revision in
            _ = try await config.saveInstructions(call.configUpdate(revision: revision))
            return .reload
        } current: {
            let file = try await config.instructions(scope: call.scope, projectID: call.projectID)
            return (file.text, file.revision)
        }
    }
}

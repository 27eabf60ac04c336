import HTTPServer
import ILSAPI
import ILSPresentation
import ILSServices

/// The editor for CLAUDE.md.
struct InstructionsPage {
    let services: Services

    private var config: ConfigService { services.setup.config }

    func show(_ call: Call) async throws -> HTTPResponse {
        let reach = try await Reach(of: call, services: services)
        let file =
            reach.lacksProject ? nil : try await config.instructions(scope: reach.scope, projectID: call.projectID)
        return try await SetupFrame("Instructions", in: .settings, back: "/settings", services: services).page {
            reach.fileEditor(for: file, at: "/settings/instructions") { file in
                Component.codeField(
                    "CLAUDE.md", name: "text", text: file.text, rows: 13, hint: Phrase.instructionsPurpose)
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

import HTTPServer
import ILSCore
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// The editor for a settings file, with its quick settings.
struct SettingsFilePage {
    /// What `Web/scripts/settings-editor.js` is told about the text in the editor.
    private struct Review: Encodable {
        let text: String
        let verdict: String
        let problem: TextProblem?
        let isJSON: Bool
        let model: String
        let thinks: Bool
        let attributes: Bool
    }

    let overviews: OverviewSource
    let projects: ProjectService
    let claude: ClaudeService
    let config: ConfigService

    func show(_ call: Call) async throws -> HTTPResponse {
        let selection = try await ScopeSelection(of: call, projects: projects)
        let models = (try? await claude.models()) ?? []
        let file =
            selection.lacksProject
            ? nil
            : try await config.settings(scope: selection.scope, projectID: call.projectID, revealing: call.reveals)
        return try await SetupFrame("Configuration", in: .settings, back: "/settings", overviews: overviews).page {
            selection.fileEditor(for: file, at: "/settings/file") { file in
                quickSettings(ConfigDraft(file), models: models)
                Component.codeField("Settings as JSON", name: "text", text: file.text, rows: 9)
                Tag.button(.id("verdict"), .type("button"), .aria("live", "polite")) { "Checking…" }
                if file.text.contains("***") { Tag.small { Component.sentence(Phrase.maskedSecrets) } }
                if file.text.contains("***") || call.reveals { selection.secretsLink }
            }
        }
    }

    func save(_ call: Call) async throws -> Outcome {
        try await EditConflict.saving(call) { revision in
            _ = try await config.saveSettings(call.configUpdate(revision: revision))
            return .reload
        } current: {
            let file = try await config.settings(scope: call.scope, projectID: call.projectID)
            return (file.text, file.revision)
        }
    }

    /// Checks a text, after applying the quick setting that came with it, if any. It saves nothing.
    func review(_ call: Call) async throws -> HTTPResponse {
        let fields = call.request.form
        var draft = ConfigDraft(ConfigText(scope: .user, path: "", text: call.posted("text"), revision: ""))
        if let model = fields["model"] { draft.model = model }
        if let thinks = fields["thinks"] { draft.thinks = thinks == "true" }
        if let attributes = fields["attributes"] { draft.attributes = attributes == "true" }
        let validation = try await config.validate(
            ConfigUpdate(scope: call.scope, projectId: call.projectID, text: draft.text))
        let review = Review(
            text: draft.text, verdict: validation.state.text, problem: validation.problems.first,
            isJSON: draft.syntaxProblem == nil, model: draft.model, thinks: draft.thinks, attributes: draft.attributes)
        return HTTPResponse(contentType: "application/json", bytes: try WireFormat.encoder.encode(review))
    }

    /// These controls have no `name`, so the form submits only the editor's text.
    private func quickSettings(_ draft: ConfigDraft, models: [ClaudeModel]) -> HTML {
        let toggle = { (label: String, key: String, isOn: Bool) in
            Tag.label {
                label
                Tag.input(
                    .type("checkbox"), .class("switch"), .role("switch"), .data("quick", key), .flag("checked", isOn))
            }
        }
        return Tag.fieldset(.id("quick-settings")) {
            Tag.legend(.class("section-title")) { Phrase.quickSettingsTitle }
            Tag.div(.class("rows")) {
                Tag.label {
                    "Model"
                    Tag.select(.data("quick", "model")) {
                        Component.options(draft.modelChoices(models), chosen: draft.model)
                    }
                }
                toggle(Phrase.extendedThinking, "thinks", draft.thinks)
                toggle(Phrase.coAuthor, "attributes", draft.attributes)
            }
            Tag.small { Phrase.quickSettings }
        }
    }
}

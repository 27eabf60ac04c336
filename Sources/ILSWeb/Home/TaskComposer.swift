import ILSPresentation
import ILSShared

/// Starts a session by typing. Its choices begin as those of the last session that was started in ILS.
struct TaskComposer {
    let projects: [Project]
    let last: Session?
    let allowsBypass: Bool

    /// `Web/scripts/home.js` adds the other models on use, since listing them starts Claude Code.
    var html: HTML {
        var form = SessionForm()
        (form.model, form.permissionMode) = (last?.model ?? "", last?.permissionMode)
        let project = projects.first { $0.id == last?.projectId } ?? projects.first
        return Tag.form(.id("new-task")) {
            Tag.textarea(
                .aria("label", "New task"), .placeholder(HomePhrase.taskPrompt), .attribute("rows", "2"),
                .attribute("dir", "auto"), .flag("required"))
            Tag.div(.class("chips")) {
                chip(
                    "Project", "path", projects.map { Choice(id: $0.path, label: $0.name) }, chosen: project?.path ?? ""
                )
                chip("Model", "model", Choice.models([], none: "Default model", chosen: form.model), chosen: form.model)
                chip(
                    "Permissions", "permissionMode",
                    form.modeChoices(allowsBypass: allowsBypass, isNew: last == nil), chosen: form.modeChoice)
                Tag.label {
                    Tag.input(.type("checkbox"), .name("worktree"))
                    "Worktree"
                }
            }
            Tag.div(.class("choices")) {
                Tag.a(.class("button"), .href("/sessions/new")) { "More options" }
                Tag.button(.class("button primary")) { "Start" }
            }
        }
    }

    private func chip(_ label: String, _ name: String, _ choices: [Choice], chosen: String) -> HTML {
        Tag.select(.name(name), .aria("label", label)) { Component.options(choices, chosen: chosen) }
    }
}

import ILSLinks
import ILSPresentation
import ILSShared

/// Starts a session by typing. Its choices begin as those of the last session that was started in ILS.
struct TaskComposer {
    let projects: [Project]
    let last: Session?
    let allowsBypass: Bool
    let links: LinkService

    var isEmpty: Bool { projects.isEmpty && links.all.allSatisfy(\.mirror.folders.isEmpty) }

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
                Tag.select(.name("path"), .aria("label", "Project")) {
                    let suffix = links.all.isEmpty ? "" : " on \(links.ownName)"
                    Component.options(
                        projects.map { Choice(id: $0.path, label: $0.name + suffix) }, chosen: project?.path ?? "")
                    for link in links.all where link.isOnline { options(of: link) }
                }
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

    private func options(of link: Link) -> HTML {
        let name = link.name
        return HTML {
            for path in link.mirror.folders.prefix(15) {
                Tag.option(.value(path), .data("machine", link.id)) { "\(Folder(path: path).name) on \(name)" }
            }
        }
    }

    private func chip(_ label: String, _ name: String, _ choices: [Choice], chosen: String) -> HTML {
        Tag.select(.name(name), .aria("label", label)) { Component.options(choices, chosen: chosen) }
    }
}

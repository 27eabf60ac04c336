import HTTPServer
import ILSCore
import ILSGate
import ILSGit
import ILSHistory
import ILSPresentation
import ILSShared

/// The form for a project's check and its worktrees' set-up command.
struct ProjectCommandsPage {
    private typealias Form = ProjectCommandsForm

    let overviews: OverviewSource
    let projects: ProjectService
    let commands: ProjectCommandService

    func show(_ call: Call) async throws -> HTTPResponse {
        let project = try await projects.project(call.id)
        let form = try await Form(commands.check(of: project.id), setup: commands.setup(of: project.id))
        return try await SetupFrame(Form.title, in: .projects, back: back(from: call), overviews: overviews).page {
            Tag.p(.class("hint")) { "For all sessions in \(project.name)." }
            Component.guardedForm(address(call.request.path, ["session": call.text("session")]), button: "Save") {
                Component.field(Form.checkLabel, hint: Form.checkHint) {
                    Tag.input(
                        .class("mono"), .name("command"), .value(form.command), .placeholder("make test"), .verbatim)
                }
                Component.field(Form.timeLimitLabel) {
                    Component.select("timeLimit", form.timeLimitChoices, chosen: form.timeLimit)
                }
                Component.choice(
                    Form.runsUnaskedLabel, hint: Form.runsUnaskedHint, name: "runsUnasked", isOn: form.runsUnasked)
                Tag.div(.class("for-unasked")) {
                    Component.field(Form.fixLabel) {
                        Component.select("fixAttempts", Form.fixChoices, chosen: form.fixAttempts)
                    }
                }
                Component.field(Form.setupLabel, hint: Form.setupHint) {
                    Tag.input(.class("mono"), .name("setup"), .value(form.setup), .verbatim)
                }
            }
        }
    }

    func save(_ call: Call) async throws -> Outcome {
        var form = Form()
        (form.command, form.runsUnasked) = (call.posted("command"), call.request.form["runsUnasked"] != nil)
        (form.fixAttempts, form.timeLimit) = (call.posted("fixAttempts"), call.posted("timeLimit"))
        _ = try await commands.setCheck(form.check, of: call.id)
        _ = try await commands.setSetup(WorktreeSetup(command: call.posted("setup")), of: call.id)
        return .go(to: try back(from: call))
    }

    private func back(from call: Call) throws -> String {
        try call.text("session").map { "/sessions/\(try Identifier.parse($0, as: "session"))/ship" }
            ?? "/projects/\(Identifier.parse(call.id, as: "projectId"))"
    }
}

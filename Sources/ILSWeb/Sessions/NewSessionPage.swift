import HTTPServer
import ILSChat
import ILSCore
import ILSGate
import ILSHistory
import ILSPresentation
import ILSShared

/// The form for a new session, with its folder picker.
struct NewSessionPage {
    let overviews: OverviewSource
    let sessions: SessionService
    let picker: FolderPicker
    let claude: ClaudeService

    func show(_ call: Call) async throws -> HTTPResponse {
        try await page(SessionForm(), path: call.text("path"), problem: nil)
    }

    /// A refusal shows the form again with all that was typed.
    func submit(_ call: Call) async throws -> HTTPResponse {
        let fields = call.request.form
        let (form, path) = (SessionForm(posted: fields), fields["path"].flatMap { $0.isEmpty ? nil : $0 })
        do {
            // The answer counts only for the folder that was asked about.
            let question = try await sessions.trustQuestion(about: path)
            let isAgreed = question != nil && question?.path == fields["trust"]
            let session = try await sessions.create(form.request(in: path, trust: isAgreed))
            return .redirect(to: session.page)
        } catch let problem as APIError {
            return try await page(form, path: path, problem: problem).withStatus(of: problem)
        }
    }

    private func page(_ form: SessionForm, path: String?, problem: APIError?) async throws -> HTTPResponse {
        let shell = try await Shell(title: Phrase.newSession, overviews: overviews)
        let models = (try? await claude.models()) ?? []
        let folderField = try await picker.html(at: path)
        return shell.page {
            Tag.form(.class("stack"), .post, .action("/sessions"), .data("page", "/sessions/new")) {
                if let question = problem?.trustQuestion {
                    question.html {
                        Tag.button(.class("button primary"), .name("trust"), .value(question.path)) {
                            "Trust and start"
                        }
                    }
                } else if let problem {
                    Component.banner(problem)
                }
                folderField
                form.html(models: models, allowsBypass: shell.overview.status.allowsBypass, isNew: true)
                Component.choice(Phrase.worktree, hint: Phrase.worktreeHint, name: "worktree", isOn: form.usesWorktree)
                Tag.div(.class("pair for-worktree")) {
                    Component.field(ShipPhrase.worktreeBranch) {
                        Tag.input(
                            .name("branch"), .value(form.branch), .placeholder(ShipPhrase.worktreeBranchHint), .verbatim
                        )
                    }
                    Component.field(ShipPhrase.worktreeBase) {
                        Tag.input(
                            .name("base"), .value(form.base), .placeholder(ShipPhrase.worktreeBaseHint), .verbatim)
                    }
                }
                Component.inReach { Tag.button(.class("button primary")) { "Start session" } }
            }
        }
    }
}

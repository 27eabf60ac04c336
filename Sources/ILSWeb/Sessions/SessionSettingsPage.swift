import HTTPServer
import ILSChat
import ILSCore
import ILSGate
import ILSPresentation
import ILSShared

/// A session's name and options, and the facts about it.
struct SessionSettingsPage {
    let overviews: OverviewSource
    let sessions: SessionService
    let claude: ClaudeService

    func show(_ call: Call) async throws -> HTTPResponse {
        let session = try await sessions.session(call.id)
        return try await page(for: session, form: SessionForm(session), problem: nil)
    }

    func submit(_ call: Call) async throws -> HTTPResponse {
        let session = try await sessions.session(call.id)
        let form = SessionForm(posted: call.request.form)
        do {
            _ = try await sessions.update(session.id, with: form.change(for: session))
            return .redirect(to: session.page)
        } catch let problem as APIError {
            return try await page(for: session, form: form, problem: problem).withStatus(of: problem)
        }
    }

    private func page(for session: Session, form: SessionForm, problem: APIError?) async throws -> HTTPResponse {
        let shell = try await Shell(title: "Session settings", overviews: overviews)
        let models = (try? await claude.models()) ?? []
        return shell.page {
            Tag.form(.class("stack"), .post, .action("\(session.page)/settings"), .data("page")) {
                if let problem { Component.banner(problem) }
                if session.hasOptions {
                    form.html(models: models, allowsBypass: shell.overview.status.allowsBypass)
                } else {
                    form.nameField
                }
                Tag.div(.class("choices")) {
                    Tag.a(.class("button"), .href(session.page)) { "Cancel" }
                    Tag.button(.class("button primary")) { "Save" }
                }
            }
            Component.facts(session.facts)
        }
    }
}

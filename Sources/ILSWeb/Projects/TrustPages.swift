import HTTPServer
import ILSChat
import ILSGate
import ILSHistory
import ILSPresentation
import ILSShared

/// The list of trusted folders, and the question that comes before anything starts in another.
struct TrustPages {
    let overviews: OverviewSource
    let sessions: SessionService
    let trust: TrustService

    func list(_ call: Call) async throws -> HTTPResponse {
        let folders = try await trust.all()
        return try await SetupFrame(Phrase.trustedFolders, in: .settings, back: "/settings", overviews: overviews).page
        {
            Tag.p(.class("hint")) { Phrase.trustedFoldersHint }
            if folders.isEmpty { Component.empty(.trustedFolders) }
            Tag.div(.class("cards")) { for folder in folders { card(folder) } }
        }
    }

    func end(_ call: Call) async throws -> String {
        try await sessions.endTrust(in: call.id)
        return "/trust"
    }

    /// For a form that the browser sends. If `act` needs a folder that is not trusted, a page asks, and its answer
    /// sends the same form again.
    func asking(before act: @escaping @Sendable (Call) async throws -> HTTPResponse) -> Handler {
        Handler { call in
            do {
                return try await act(call)
            } catch let refusal as APIError {
                guard let question = refusal.trustQuestion else { throw refusal }
                guard call.request.form["trust"] == question.path else {
                    return try await page(asking: question, for: call).withStatus(of: refusal)
                }
                _ = try await sessions.trust(question.path)
                return try await act(call)
            }
        }
    }

    private func page(asking question: TrustQuestion, for call: Call) async throws -> HTTPResponse {
        let fields = call.request.form.merging(["trust": question.path]) { $1 }
        return try await Shell(title: Phrase.trustFolder, overviews: overviews).page {
            Tag.form(.class("stack"), .post, .action(call.request.path)) {
                for (name, value) in fields { Tag.input(.type("hidden"), .name(name), .value(value)) }
                question.html {
                    Tag.button(.type("button"), .class("button"), .data("goes-to-previous")) { "Cancel" }
                    Tag.button(.class("button primary")) { "Trust and continue" }
                }
            }
        }
    }

    private func card(_ folder: TrustedFolder) -> HTML {
        Tag.div(.class("card"), .role("group"), .aria("label", folder.path)) {
            Tag.div(.class("summary")) {
                Tag.span(.class("title")) { Folder(path: folder.path).name }
                Tag.div { Tag.small(.class("mono wrapped")) { folder.path } }
                Tag.small(.class("wrapped")) { folder.extent.explanation }
            }
            Component.postButton(
                Phrase.endTrust, to: "/trust/\(folder.id)/end", style: "danger",
                confirmation: Phrase.endTrust(in: folder.path))
        }
    }
}

extension TrustQuestion {
    func html(@HTMLBuilder buttons: () -> HTML) -> HTML {
        Tag.section(.class("trust"), .aria("label", title)) {
            Tag.h2 { title }
            Tag.div(.class("trust-details"), .attribute("tabindex", "0")) {
                Tag.code { shownPath }
                Tag.p { explanation }
                Tag.p { listTitle }
                if !lines.isEmpty { Tag.ul { for line in lines { Tag.li { Tag.code { line } } } } }
            }
            Tag.div(.class("choices")) { buttons() }
        }
    }
}

import HTTPServer
import ILSChat
import ILSGate
import ILSGit
import ILSPresentation
import ILSShared

/// What has changed in a session's folder: to read, to quote into the next message, and to commit.
struct ChangesPage {
    let overviews: OverviewSource
    let sessions: SessionService
    let git: GitService

    func show(_ call: Call) async throws -> HTTPResponse {
        let session = try await sessions.session(call.id)
        let content: HTML
        do {
            content = form(for: try await git.status(of: session.projectId ?? ""), in: session)
        } catch let problem as APIError {
            content = explanation(of: problem, in: session)
        }
        let shell = try await Shell(title: "Changes", overviews: overviews)
        let heading = HTML {
            Tag.h1 { "Changes" }
            Tag.small { session.title }
        }
        let back = Tag.a(
            .id("back-to-chat"), .class("button"), .href(session.page), .data("shortcut", "c")
        ) { "Chat" }
        return shell.page(heading: heading, actions: back) {
            Tag.div(.class("scroller")) {
                Tag.div(.class("column stack")) {
                    if let hash = call.text("committed"), hash.allSatisfy(\.isHexDigit) {
                        Component.banner(GitCommit(hash: hash).confirmation, tone: .active)
                    }
                    content
                }
            }
        }
    }

    func diff(_ call: Call) async throws -> HTTPResponse {
        let diff = try await git.diff(of: call.text("path") ?? "", in: call.id, revealing: call.reveals)
        return .html(
            Tag.div(.data("reloaded")) {
                Tag.div(.class("lines"), .attribute("dir", "ltr")) {
                    for line in diff.lines { html(of: line, in: diff) }
                }
                if let note = diff.note { Tag.p(.class("notice neutral")) { note } }
                if diff.isMasked == true || call.reveals {
                    let source = address(call.request.path, ["path": diff.path, "reveal": call.reveals ? nil : "true"])
                    Tag.button(.type("button"), .class("button"), .data("loads", source)) {
                        call.reveals ? Phrase.hideSecrets : Phrase.showSecrets
                    }
                }
            })
    }

    private func html(of line: DiffLine, in diff: GitDiff) -> HTML {
        guard line.kind != .heading else { return Tag.div(.class("heading")) { line.cells } }
        // Not a button, whose text could not be selected.
        return Tag.div(
            .class(line.kind.rawValue), .role("button"), .attribute("tabindex", "0"),
            .data("quote", diff.quote(of: line))
        ) { line.cells }
    }

    private func explanation(of problem: APIError, in session: Session) -> HTML {
        HTML {
            if let question = problem.trustQuestion {
                question.html {
                    Component.postButton(Phrase.trustFolder, to: "\(session.page)/trust", style: "primary")
                }
            } else {
                Component.empty(EmptyNote(title: "No changes can be shown", advice: problem.reason))
            }
        }
    }

    private func form(for status: GitStatus, in session: Session) -> HTML {
        guard !status.files.isEmpty else { return Component.empty(.changes) }
        return Tag.form(
            .id("review"), .class("stack"), .data("session", session.id), .data("project", session.projectId),
            .data("revision", status.revision)
        ) {
            Tag.p(.class("hint")) { "\(status.summary). Tap a line to quote it in your next message." }
            Tag.div(.class("cards")) {
                for file in status.files { card(file, in: session, isOpen: status.files.count <= 3) }
            }
            Tag.div(.id("commit-failure"), .class("stack"), .role("alert"), .flag("hidden")) {
                Tag.pre(.attribute("tabindex", "0")) {}
                Tag.a(.class("button"), .href("\(session.page)/changes")) { "Load the changes again" }
            }
            Tag.div(.class("commit")) {
                Tag.textarea(
                    .name("message"), .aria("label", Phrase.commitMessage), .placeholder(Phrase.commitMessage),
                    .attribute("rows", "1"), .flag("required"))
                Tag.button(.class("button primary")) { "Commit" }
            }
        }
    }

    private func card(_ file: GitFile, in session: Session, isOpen: Bool) -> HTML {
        Tag.div(.class("changed-file")) {
            Tag.label {
                Tag.input(
                    .type("checkbox"), .name("path"), .value(file.path), .flag("checked", file.mayHoldSecrets != true),
                    .aria("label", "Include \(file.path)"))
            }
            Tag.details(.flag("open", isOpen)) {
                Tag.summary {
                    Tag.code { file.title }
                    if let counts = file.counts { Tag.small { counts } }
                    Component.badge(file.badge.label, tone: file.badge.tone)
                }
                let source = address("/projects/\(session.projectId ?? "")/diff", ["path": file.path])
                Tag.button(.type("button"), .class("button"), .data("loads", source), .data("when-opened")) {
                    "Show the change"
                }
            }
        }
    }
}

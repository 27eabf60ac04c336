import HTTPServer
import ILSChat
import ILSGate
import ILSGit
import ILSPresentation
import ILSShared

/// What has changed in a session's folder: to read, to comment on, to undo and to commit. `review.js` also shows the
/// same panel beside a chat.
struct ChangesPage {
    let overviews: OverviewSource
    let sessions: SessionGateway

    /// The largest number of files for which the diffs start expanded.
    private static let openLimit = 3

    func show(_ call: Call) async throws -> HTTPResponse {
        let session = try await sessions.session(call.id)
        let content = try await panel(for: call, in: session)
        let shell = try await Shell(title: ReviewPhrase.title, overviews: overviews)
        let actions = HTML {
            if !session.isOnLinkedMachine { session.link(ShipPhrase.short, to: "/ship") }
            session.link("Chat", to: "", shortcut: "c")
        }
        return shell.page(heading: session.heading(ReviewPhrase.title), actions: actions) {
            Tag.div(.class("scroller")) { Tag.div(.class("column")) { content } }
            Tag.dialog(.id("sheet"), .aria("labelledby", "sheet-title"))
        }
    }

    func panel(_ call: Call) async throws -> HTTPResponse {
        .html(try await panel(for: call, in: sessions.session(call.id)))
    }

    func commentList(_ call: Call) async throws -> HTTPResponse {
        .html(Self.list(of: try await sessions.comments(in: sessions.session(call.id))))
    }

    private func panel(for call: Call, in session: Session) async throws -> HTML {
        var (query, content, seenMark) = (call.changeQuery, HTML.empty, String?.none)
        var commitBox = HTML.empty
        do {
            let changes = try await changes(for: call, in: session)
            (query.since, seenMark, content) = (changes.since, changes.seenMark, files(of: changes, in: session))
            if changes.since == .commit, !changes.files.isEmpty {
                commitBox = Self.commitBox(revision: changes.revision, in: session)
            }
        } catch let problem as APIError {
            content = session.explanation(of: problem, title: "No changes can be shown")
        }
        let (waiting, rewinds) = try await (sessions.comments(in: session), sessions.pastRewinds(in: session))
        return Tag.div(
            .id("review"), .class("stack"), .data("session", session.id), .data("seen-mark", seenMark),
            .data("source", query.address(of: "\(session.page)/changes"))
        ) {
            Component.tabs(
                "Compare",
                ChangeScope.known.map {
                    ($0.label, ChangeQuery(since: $0).address(of: "\(session.page)/changes"), $0 == query.since)
                })
            if let hash = call.text("committed"), hash.allSatisfy(\.isHexDigit) {
                Component.banner(GitCommit(hash: hash).confirmation, tone: .active) {
                    if !session.isOnLinkedMachine {
                        Tag.a(.class("button"), .href("\(session.page)/ship")) { ShipPhrase.short }
                    }
                }
            }
            content
            if !rewinds.isEmpty { Self.list(of: rewinds, in: session) }
            Tag.div(.class("review-foot")) {
                Self.list(of: waiting)
                Self.commentEditor
                commitBox
            }
        }
    }

    /// Without a scope, it shows what is uncommitted, and if that is nothing, all that the session has changed.
    private func changes(for call: Call, in session: Session) async throws -> SessionChanges {
        if call.text("since") != nil {
            return try await sessions.changes(in: session, call.changeQuery)
        }
        let uncommitted = try? await sessions.changes(in: session, ChangeQuery(since: .commit))
        if let uncommitted, uncommitted.total > 0 { return uncommitted }
        do {
            let all = try await sessions.changes(in: session, ChangeQuery(since: .start))
            return all.total > 0 ? all : uncommitted ?? all
        } catch {
            guard let uncommitted else { throw error }
            return uncommitted
        }
    }

    @HTMLBuilder private func files(of changes: SessionChanges, in session: Session) -> HTML {
        for note in changes.notes { Component.banner(note, tone: .warning) }
        if changes.files.isEmpty {
            Component.empty(changes.emptyNote)
        } else {
            Tag.div(.class("review-head")) {
                Tag.p {
                    changes.summary
                    Tag.small { ReviewPhrase.hint }
                }
                if changes.since == .turn {
                    Tag.button(.class("button"), .data("sheet", changes.query.address(of: "\(session.page)/rewind"))) {
                        ReviewPhrase.undoTurn
                    }
                }
            }
            Tag.div(.class("cards")) { for file in changes.files { card(file, of: changes, in: session) } }
        }
    }

    private func card(_ file: GitFile, of changes: SessionChanges, in session: Session) -> HTML {
        Tag.div(.class("changed-file"), .data("path", file.path), .data("version", file.version)) {
            if changes.since == .commit {
                Tag.label(.class("include")) {
                    Tag.input(
                        .type("checkbox"), .name("path"), .value(file.path),
                        .flag("checked", file.mayHoldSecrets != true),
                        .aria("label", "Include \(file.path)"))
                }
            }
            Tag.details(.flag("open", changes.files.count <= Self.openLimit && file.isViewed != true)) {
                Tag.summary {
                    Tag.code { file.title }
                    if let counts = file.counts { Tag.small { counts } }
                    Component.badge(file.badge.label, tone: file.badge.tone)
                    Tag.span(.class("badge neutral viewed")) { ReviewPhrase.viewed }
                }
                let source = changes.query.address(
                    of: "\(session.page)/changes/diff", ["path": file.path, "status": file.status.rawValue])
                Tag.button(.class("button"), .data("loads", source), .data("when-opened")) { "Show the change" }
                Tag.div(.class("file-foot")) {
                    Tag.label {
                        Tag.input(.type("checkbox"), .name("viewed"), .flag("checked", file.isViewed == true))
                        ReviewPhrase.viewed
                    }
                    Tag.button(
                        .class("plain"),
                        .data("sheet", changes.query.address(of: "\(session.page)/rewind", ["path": file.path]))
                    ) {
                        ReviewPhrase.undoFile
                    }
                }
            }
        }
    }

    private static func list(of comments: [ReviewComment]) -> HTML {
        Tag.div(.id("comments"), .flag("hidden", comments.isEmpty)) {
            Tag.details {
                Tag.summary { comments.summary }
                for comment in comments { comment.html }
            }
            Tag.button(.class("button primary"), .data("sends-comments")) { ReviewPhrase.sendComments }
        }
    }

    private static func list(of rewinds: [PastRewind], in session: Session) -> HTML {
        Tag.details(.class("advanced")) {
            Tag.summary { ReviewPhrase.pastRewinds }
            Tag.div(.class("rows")) {
                for rewind in rewinds {
                    Tag.div {
                        Tag.span(.class("wrapped")) {
                            rewind.title(in: session.projectPath)
                            Tag.small { Wording.age(of: rewind.createdAt) }
                        }
                        Tag.button(
                            .class("button"), .data("sheet", address("\(session.page)/rewind", ["undoId": rewind.id]))
                        ) { ReviewPhrase.restore }
                    }
                }
            }
        }
    }

    private static var commentEditor: HTML {
        Tag.form(.id("comment"), .flag("hidden")) {
            Tag.code {}
            Tag.textarea(
                .aria("label", ReviewPhrase.comment), .placeholder("What should change here?"), .attribute("rows", "2"),
                .attribute("maxlength", "2500"), .attribute("dir", "auto"), .flag("required"))
            Tag.div(.class("choices")) {
                Tag.button(.type("button"), .class("button"), .data("cancels-comment")) { "Cancel" }
                Tag.button(.class("button primary")) { ReviewPhrase.addComment }
            }
        }
    }

    private static func commitBox(revision: String, in session: Session) -> HTML {
        Tag.form(.id("commit"), .data("checkout", session.checkoutKey), .data("revision", revision)) {
            Tag.div(.id("commit-failure"), .class("stack"), .role("alert"), .flag("hidden")) {
                Tag.pre(.attribute("tabindex", "0")) {}
                Tag.button(.type("button"), .class("button"), .data("reloads-review")) { "Load the changes again" }
            }
            Tag.textarea(
                .name("message"), .aria("label", Phrase.commitMessage), .placeholder(Phrase.commitMessage),
                .attribute("rows", "1"), .flag("required"))
            Tag.div(.class("choices")) {
                Tag.button(.type("button"), .class("button"), .data("suggests-message")) { ReviewPhrase.suggestMessage }
                Tag.button(.class("button primary")) { "Commit" }
            }
        }
    }
}

extension ReviewComment {
    var html: HTML {
        Tag.div(.class("line-comment"), .data("comment", id)) {
            Tag.p(.attribute("dir", "auto")) {
                Tag.small { Wording.revealed(place) }
                text
            }
            Tag.button(.class("icon-button"), .aria("label", "Delete this comment"), .data("deletes-comment", id)) {
                Icon.cross.html
            }
        }
    }
}

/// Parts of the pages beside a chat.
extension Session {
    @HTMLBuilder func heading(_ text: String) -> HTML {
        Tag.h1 { text }
        Tag.small { title }
    }

    func link(_ label: String, to suffix: String, shortcut: String? = nil) -> HTML {
        Tag.a(.class("button in-bar"), .href(page + suffix), .data("shortcut", shortcut)) { label }
    }

    @HTMLBuilder func explanation(of problem: APIError, title: String) -> HTML {
        if let question = problem.trustQuestion {
            question.html { Component.postButton(Phrase.trustFolder, to: "\(page)/trust", style: "primary") }
        } else {
            Component.empty(EmptyNote(title: title, advice: problem.reason))
        }
    }
}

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
    let foldersService: FolderBrowser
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

    /// The picker's list for another folder. For a half-typed name, the folders that start that way.
    func folders(_ call: Call) async throws -> HTTPResponse {
        let path = call.text("path") ?? "~"
        let start = Folder(path: path).name
        if start != ".", let listing = try? await listing(of: path) { return .html(list(of: listing)) }
        var around = try await listing(of: String(path.dropLast(start.count)))
        around.parent = nil
        return .html(list(of: around, startingWith: start))
    }

    private func listing(of path: String?) async throws -> FolderListing {
        try await foldersService.listing(of: path, window: Window(limit: 500))
    }

    private func page(_ form: SessionForm, path: String?, problem: APIError?) async throws -> HTTPResponse {
        let shell = try await Shell(title: Phrase.newSession, overviews: overviews)
        let models = (try? await claude.models()) ?? []
        let found = try? await listing(of: path)
        let listing = if let found { found } else { try await listing(of: nil) }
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
                picker(path: found?.path ?? path ?? "", listing: listing)
                form.html(models: models, allowsBypass: shell.overview.status.allowsBypass, isNew: true)
                Component.choice(Phrase.worktree, hint: Phrase.worktreeHint, name: "worktree", isOn: form.usesWorktree)
                Component.inReach { Tag.button(.class("button primary")) { "Start session" } }
            }
        }
    }

    private func picker(path: String, listing: FolderListing) -> HTML {
        Tag.div(.id("picker")) {
            Component.field("Folder") {
                Tag.input(.name("path"), .value(path), .class("mono"), .verbatim, .flag("required"))
            }
            if !listing.recent.isEmpty {
                Tag.div(.class("chips"), .role("group"), .aria("label", Phrase.recentFolders)) {
                    for folder in listing.recent {
                        Tag.button(.type("button"), .data("folder", folder.path), .attribute("title", folder.path)) {
                            folder.name
                        }
                    }
                }
            }
            Tag.div(.id("folders"), .role("group"), .aria("label", "Browse")) { list(of: listing) }
        }
    }

    private func list(of listing: FolderListing, startingWith start: String = "") -> HTML {
        let folders = listing.shownFolders(startingWith: start)
        let row = { (label: String, path: String, icon: Icon) in
            Tag.button(.type("button"), .data("folder", path)) {
                icon.html
                Tag.span { label }
            }
        }
        return HTML {
            if let parent = listing.parent { row(Phrase.parentFolder, parent, .up) }
            for folder in folders { row(folder.name, folder.path, .folder) }
            if folders.isEmpty { Tag.small { "No folders here" } }
            if listing.folders.hasMore { Tag.small { Phrase.moreFolders } }
        }
    }
}

import Foundation
import HTTPServer
import ILSChat
import ILSGate
import ILSGit
import ILSPresentation
import ILSShared

/// The way from a session's changes to a merged branch: its check, its branch, its pull request and its worktree.
struct ShipPage {
    let overviews: OverviewSource
    let sessions: SessionService
    let chat: ChatService
    let git: GitServices

    func addRoutes(to router: inout Router<Handler>) {
        router.page("/sessions/:id/ship", show)
        for action in ShipAction.allCases {
            router.action("/sessions/:id/ship/\(action.rawValue)") { try await perform(action, $0) }
        }
        router.action("/sessions/:id/branch") { call in
            _ = try await git.shipping.createBranch(
                call.posted("name").trimmingCharacters(in: .whitespaces), in: sessions.session(call.id))
            return .reload
        }
        router.action("/sessions/:id/resolve") { call in
            _ = try await chat.send(Prompt(prompt: call.posted("prompt"), messageId: nil), to: call.id)
            return .go(to: try await sessions.session(call.id).page)
        }
        for kind in CommandRun.Kind.allCases { addRoutes(for: kind, to: &router) }
    }

    private func addRoutes(for kind: CommandRun.Kind, to router: inout Router<Handler>) {
        router.action("/sessions/:id/\(kind)/start") { call in
            let session = try await sessions.session(call.id)
            // The button for a suggestion names its command, so tapping it confirms that one.
            if kind == .check, let command = call.text("command") {
                _ = try await git.commands.setCheck(ProjectCheck(command: command), of: session.projectId ?? "")
            }
            try await git.checks.start(kind, in: session)
            return .reload
        }
        router.action("/sessions/:id/\(kind)/stop") { call in
            await git.checks.stop(kind, in: try await sessions.session(call.id).id)
            return .reload
        }
        router.redirecting("/sessions/:id/\(kind)/again") { call in
            let session = try await sessions.session(call.id)
            try await git.checks.start(kind, in: session)
            return session.page
        }
        router.redirecting("/sessions/:id/\(kind)/send") { call in
            let session = try await sessions.session(call.id)
            _ = try await git.checks.sendFailure(of: kind, in: session)
            return session.page
        }
    }

    private func show(_ call: Call) async throws -> HTTPResponse {
        let session = try await sessions.session(call.id)
        let runs = try await runs(in: session, looksAtFiles: !call.wantsRegions)
        if call.wantsRegions { return .regions(runs) }
        let branch: HTML
        do {
            branch = cards(for: try await git.shipping.status(in: session), in: session)
        } catch let problem as APIError {
            branch = session.explanation(of: problem, title: "There is no branch to ship")
        }
        let actions = HTML {
            Component.iconLink(.changes, ReviewPhrase.title, to: "\(session.page)/changes")
            session.link("Chat", to: "", shortcut: "c")
        }
        let shell = try await Shell(title: ShipPhrase.title, overviews: overviews)
        return shell.page(heading: session.heading(ShipPhrase.title), actions: actions) {
            Tag.div(.class("scroller"), .data("setup")) {
                Tag.div(.class("column stack")) {
                    if let done = call.text("done").flatMap(ShipAction.init) {
                        Component.banner(done.outcome, tone: .active)
                    }
                    Component.polled { runs.html }
                    branch
                }
            }
        }
    }

    private func perform(_ action: ShipAction, _ call: Call) async throws -> Outcome {
        let session = try await sessions.session(call.id, evenIfDeleted: action.removesWorktree)
        do {
            switch action {
            case .push: _ = try await git.shipping.push(in: session)
            case .pull: _ = try await git.shipping.pull(in: session)
            case .fetch: _ = try await git.shipping.fetch(in: session)
            case .merge: _ = try await git.worktrees.merge(in: session)
            case .update: _ = try await git.worktrees.update(in: session)
            case .remove, .removeKeepingBranch:
                try await chat.removeWorktree(of: session.id, keepingBranch: action != .remove)
            }
        } catch let problem as APIError where problem.suggestedPrompt != nil && !session.isReadOnly {
            return .refuse(Self.offer(for: problem, in: session), because: problem)
        }
        return call.text("stays") == nil
            ? .go(to: address("\(session.page)/ship", ["done": action.rawValue])) : .show(Tag.strong { "Removed." })
    }

    private static func offer(for conflict: APIError, in session: Session) -> HTML {
        Tag.div(.class("stack")) {
            Component.banner(conflict)
            Tag.form(.post, .action("\(session.page)/resolve"), .data("acts")) {
                Tag.input(.type("hidden"), .name("prompt"), .value(conflict.suggestedPrompt ?? ""))
                Tag.button(.class("button primary")) { ShipPhrase.resolveConflict }
            }
        }
    }

    private func runs(in session: Session, looksAtFiles: Bool) async throws -> Region {
        let settings = try await git.commands.check(of: session.projectId ?? "")
        var fragments: [Fragment] = []
        for kind in [CommandRun.Kind.setup, .check] where kind == .check || session.setup != nil {
            let run = try? await git.checks.latest(kind, in: session, looksAtFiles: looksAtFiles)
            fragments.append(Fragment(kind.rawValue, card(for: run, kind, settings: settings, in: session)))
        }
        return Region("runs", fragments)
    }

    private func card(for run: CommandRun?, _ kind: CommandRun.Kind, settings: ProjectCheck, in session: Session)
        -> HTML
    {
        let command = kind == .check ? settings.command : run?.command
        let (base, form) = (
            "\(session.page)/\(kind)", address("/projects/\(session.projectId ?? "")/commands", ["session": session.id])
        )
        return Component.item(kind.label) {
            if let run { Component.badge(run.status.label, tone: run.status.tone) }
        } details: {
            if let shown = run?.command ?? command {
                Tag.code { shown }
            } else {
                Tag.p(.class("hint")) { ShipPhrase.noCheck }
            }
            if let run { Tag.small { run.details } }
            if let output = run?.output, !output.isEmpty, run?.status != .stale {
                Tag.div(.class("run-output"), .attribute("tabindex", "0"), .role("log"), .aria("label", "Output")) {
                    Tag.pre { output }
                }
            }
            Tag.div(.class("button-row")) {
                if run?.status == .failed, !session.isReadOnly {
                    Component.postButton(ShipPhrase.sendFailure, to: "\(base)/send", style: "primary")
                }
                if run?.status == .running {
                    Component.action("Stop", "\(base)/stop")
                } else if command != nil {
                    Component.action(run == nil ? ShipPhrase.run : ShipPhrase.runAgain, "\(base)/start")
                } else if let suggestion = settings.suggestion {
                    Component.action(
                        ShipPhrase.useSuggestion(suggestion), address("\(base)/start", ["command": suggestion]))
                }
                Tag.a(.class("button"), .href(form)) { command == nil ? ShipPhrase.chooseCheck : "Settings" }
            }
        }
    }

    @HTMLBuilder private func cards(for status: BranchStatus, in session: Session) -> HTML {
        Component.item("Branch") {
            Tag.code { status.title }
        } details: {
            for line in status.lines { Tag.p(.class("hint")) { line } }
            Tag.div(.class("button-row")) {
                if let label = status.commitLabel {
                    Tag.a(
                        .class("button primary"),
                        .href(ChangeQuery(since: .commit).address(of: "\(session.page)/changes"))
                    ) { label }
                }
                buttons(for: status, ofWorktree: false, in: session)
            }
            if status.worktree == nil || status.branch == nil {
                Tag.form(.class("inline-form"), .post, .action("\(session.page)/branch"), .data("acts")) {
                    Tag.input(
                        .name("name"), .aria("label", ShipPhrase.branchName), .placeholder(ShipPhrase.branchName),
                        .flag("required"), .verbatim)
                    Tag.button(.class("button")) { ShipPhrase.createBranch }
                }
            }
        }
        if status.mayHavePullRequest { PullRequestCard.loader(in: session) }
        if let worktree = status.worktree {
            Component.item("Worktree") {
            } details: {
                Tag.small(.class("mono")) { worktree.path }
                Tag.div(.class("button-row")) { buttons(for: status, ofWorktree: true, in: session) }
            }
        }
    }

    @HTMLBuilder private func buttons(for status: BranchStatus, ofWorktree: Bool, in session: Session) -> HTML {
        for action in status.actions where action.isForWorktree == ofWorktree {
            Component.action(
                action.label(for: status), "\(session.page)/ship/\(action.rawValue)",
                style: action.removesWorktree ? "danger" : "",
                confirmation: action.confirmation(for: status))
        }
    }
}

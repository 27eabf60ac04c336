import Foundation
import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct ShipView: View {
    @State private var model: ShipModel

    init(sessionID: String, workspace: Workspace) {
        _model = State(initialValue: ShipModel(sessionID: sessionID, in: workspace))
    }

    var body: some View {
        Form {
            ProblemSection(problem: model.problem)
            if model.conflictPrompt != nil {
                Section { Button(ShipPhrase.resolveConflict) { Task { await model.resolveConflict() } } }
            }
            if model.session?.setup != nil { RunSection(model: model.setup, ship: model) }
            RunSection(model: model.check, ship: model)
            if let status = model.branch.value {
                branch(status)
                if model.offersPullRequest { PullRequestSection(model: model.pullRequest) }
                if let worktree = status.worktree {
                    Section("Worktree") {
                        Text(worktree.path).font(Theme.code).textSelection(.enabled)
                        buttons(for: status, ofWorktree: true)
                    }
                }
            } else {
                LoadStateView(state: model.branch.state) { await model.branch.refresh() }
            }
        }
        .navigationTitle(ShipPhrase.title)
        .navigationBarTitleDisplayMode(.inline)
        .refreshable { await model.branch.refresh() }
        .task { await model.run() }
        .task(id: model.check.run?.startedAt ?? model.session?.check?.startedAt) { await model.check.follow() }
        .task(id: model.setup.run?.startedAt) { await model.setup.follow() }
        .task(id: model.offersPullRequest) { if model.offersPullRequest { await model.pullRequest.run() } }
    }

    private func branch(_ status: BranchStatus) -> some View {
        Section("Branch") {
            Text(status.title).font(Theme.code)
            ForEach(status.lines, id: \.self) { line in
                Text(line).font(.subheadline).foregroundStyle(Theme.secondaryText)
            }
            if let label = status.commitLabel { Button(label) { model.showUncommitted() } }
            buttons(for: status, ofWorktree: false)
            if model.offersNewBranch {
                TextField(ShipPhrase.branchName, text: $model.branchName).textInputAutocapitalization(.never)
                    .autocorrectionDisabled()
                if !model.branchName.isEmpty { Button(ShipPhrase.createBranch) { Task { await model.createBranch() } } }
            }
        }
    }

    private func buttons(for status: BranchStatus, ofWorktree: Bool) -> some View {
        ForEach(status.actions.filter { $0.isForWorktree == ofWorktree }) { action in
            Button(action.label(for: status), role: action.removesWorktree ? .destructive : nil) {
                Task { await model.perform(action) }
            }
            .disabled(model.isBusy)
        }
    }
}

private struct RunSection: View {
    let model: RunModel
    let ship: ShipModel

    var body: some View {
        Section(model.kind.label) {
            if let run = model.run {
                HStack {
                    Text(run.command).font(Theme.code)
                    Spacer()
                    Badge(label: run.status.label, tone: run.status.tone)
                }
                Text(run.details).font(.footnote).foregroundStyle(Theme.secondaryText)
                if let output = run.output, !output.isEmpty, run.status != .stale { self.output(output) }
            } else {
                Text(command ?? ShipPhrase.noCheck).font(command == nil ? .subheadline : Theme.code)
            }
            buttons
        }
    }

    private var command: String? { model.kind == .check ? ship.settings?.command : model.run?.command }

    private func output(_ text: String) -> some View {
        ScrollView {
            Text(text).font(Theme.code).textSelection(.enabled).frame(maxWidth: .infinity, alignment: .leading)
        }
        .defaultScrollAnchor(.bottom)
        .frame(maxHeight: 280)
    }

    @ViewBuilder private var buttons: some View {
        if model.run?.status == .failed, ship.session?.isReadOnly == false {
            Button(ShipPhrase.sendFailure) { Task { await model.sendFailure() } }
        }
        if model.run?.status == .running {
            Button("Stop") { Task { await model.stop() } }
        } else if command != nil {
            Button(model.run == nil ? ShipPhrase.run : ShipPhrase.runAgain) { Task { await model.start() } }
        } else if let suggestion = ship.settings?.suggestion {
            Button(ShipPhrase.useSuggestion(suggestion)) { Task { await ship.useSuggestion() } }
        }
        Button(command == nil ? ShipPhrase.chooseCheck : "Settings") { ship.editCommands() }
    }
}

private struct PullRequestSection: View {
    @Bindable var model: PullRequestModel

    var body: some View {
        Section(ShipPhrase.pullRequest) {
            if let status = model.status.value {
                if let found = status.pullRequest { details(of: found) }
                if let note = status.note { Sentence(note).font(.footnote) }
                if model.offersCreation {
                    TextField(ShipPhrase.pullRequestTitleHint, text: $model.title).accessibilityLabel("Title")
                    Button(ShipPhrase.createPullRequest) { Task { await model.create() } }.disabled(model.isBusy)
                } else if status.pullRequest == nil, let url = status.createURL.flatMap({ URL(string: $0) }) {
                    if status.note == nil { Sentence(ShipPhrase.pushFirst).font(.footnote) }
                    Link(ShipPhrase.openInBrowser, destination: url)
                }
            } else {
                LoadStateView(state: model.status.state) { await model.status.refresh() }
            }
        }
    }

    @ViewBuilder private func details(of found: PullRequest) -> some View {
        HStack {
            if let url = URL(string: found.url) { Link(found.heading, destination: url) }
            Spacer()
            Badge(found.badge)
        }
        ForEach(found.checks) { check in
            LabeledContent(check.name) { Badge(label: check.status.label, tone: check.status.tone) }
            if check.status == .failed { Button(ShipPhrase.sendLog) { Task { await model.sendLog(of: check) } } }
        }
        if found.state == .open {
            ForEach(PullRequest.MergeMethod.known, id: \.self) { method in
                Button(method.label) { model.merge(by: method) }.disabled(model.isBusy)
            }
        }
    }
}

/// The result of the project's check, above the composer.
struct RunBar: View {
    let session: Session
    let workspace: Workspace

    var body: some View {
        if let (kind, run) = session.shownRun {
            HStack(spacing: Theme.Space.small) {
                NavigationLink(value: Navigation.Screen.ship(sessionID: session.id)) {
                    Badge(run.badge(as: kind))
                    Text(run.command).font(Theme.code).foregroundStyle(Theme.secondaryText).lineLimit(1)
                }
                Spacer()
                if !session.status.isBusy {
                    action(for: run, model: RunModel(kind, sessionID: session.id, in: workspace))
                }
            }
            .frame(minHeight: Theme.tapSize)
            .padding(.horizontal, Theme.Space.medium)
            .background(Theme.canvas)
        }
    }

    @ViewBuilder private func action(for run: CommandRun, model: RunModel) -> some View {
        if run.status == .failed, !session.isReadOnly {
            Button(ShipPhrase.sendFailure) { Task { await model.sendFailure() } }.buttonStyle(.bordered).font(.footnote)
        } else if run.status == .stale {
            Button(ShipPhrase.runAgain) { Task { await model.start() } }.buttonStyle(.bordered).font(.footnote)
        }
    }
}

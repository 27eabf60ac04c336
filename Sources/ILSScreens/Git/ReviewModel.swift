import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// What has changed in a session's folder: to read, to quote into the next message, and to commit.
@MainActor @Observable
public final class ReviewModel {
    public private(set) var files: [ReviewedFile] = []
    public private(set) var summary: String?
    public private(set) var state = LoadState.loading
    /// The trust prompt, set while git cannot run because the folder is not trusted.
    public private(set) var trustQuestion: String?
    public var isConfirmingTrust = false
    /// Why the last commit failed, such as a hook's output.
    public private(set) var problem: String?
    public private(set) var isCommitting = false
    /// The commit message. It is saved on the phone until the commit succeeds.
    public var message = "" {
        didSet { if let projectID { messages.save(message.isEmpty ? nil : message, as: projectID) } }
    }

    private let sessionID: String
    private let workspace: Workspace
    private let composer: ComposerModel
    private let messages: FileStore
    @ObservationIgnored private var session: Session?
    @ObservationIgnored private var round = 0
    /// The revision of the files that are shown.
    @ObservationIgnored private var revision: String?

    /// The largest number of files for which the diffs start expanded.
    private static let openLimit = 3

    public init(sessionID: String, in workspace: Workspace) {
        self.sessionID = sessionID
        self.workspace = workspace
        composer = workspace.composer(for: sessionID)
        messages = workspace.documents["commit-messages"]
    }

    public var canCommit: Bool { !isCommitting && !chosenPaths.isEmpty && !message.allSatisfy(\.isWhitespace) }

    public var commitLabel: String { "Commit " + Wording.count(chosenPaths.count, "file") }

    /// Loads now and on each return to the foreground. It does not poll, so no file slips into a commit unseen.
    public func run() async {
        await composer.loadDraft()
        await workspace.lifecycle.whileActive { [self] in await refresh() }
    }

    public func refresh() async {
        round += 1
        let round = round
        do {
            let project = try await loadProject()
            let status = try await workspace.connection.perform { try await $0.gitStatus(of: project) }
            if round == self.round { await show(status, of: project) }
        } catch {
            guard round == self.round else { return }
            trustQuestion = error.trustQuestion?.text
            if state == .loaded { workspace.toasts.show(error) }
            state.fail(with: error)
        }
    }

    public func trust() async {
        guard let projectID, await workspace.attempt({ try await $0.trustProject(projectID) }) != nil else { return }
        await refresh()
    }

    public func toggleAll() {
        let isIncluded = !includesAll
        for file in files { file.isIncluded = isIncluded }
    }

    public var toggleAllLabel: String { includesAll ? "Select none" : "Select all" }

    public func isQuoted(_ quote: String) -> Bool { ("\n" + composer.text).contains("\n" + quote) }

    /// Adds a line to the session's draft, or takes it out again.
    public func toggleQuote(_ quote: String) {
        let text = composer.text
        composer.text =
            if isQuoted(quote) {
                String(("\n" + text).replacing("\n" + quote, with: "\n", maxReplacements: 1).dropFirst())
            } else {
                text + (text.last?.isNewline == false ? "\n" : "") + quote
            }
    }

    public func commit() async {
        guard canCommit, let projectID else { return }
        let (sent, paths, revision) = (message, chosenPaths, revision)
        (isCommitting, problem) = (true, nil)
        defer { isCommitting = false }
        do {
            let commit = try await workspace.connection.perform {
                try await $0.gitCommit(sent, paths: paths, revision: revision, in: projectID)
            }
            if message == sent { message = "" }
            workspace.toasts.show(commit.confirmation)
            await refresh()
        } catch {
            problem = error.sentence
        }
    }

    private var projectID: String? { session?.projectId }
    private var includesAll: Bool { files.allSatisfy(\.isIncluded) }
    private var chosenPaths: [String] { files.filter(\.isIncluded).map(\.id) }

    private func loadProject() async throws -> String {
        if let projectID { return projectID }
        let loaded = try await workspace.connection.perform { try await $0.session(sessionID) }
        let saved: String? = await messages.load(loaded.projectId ?? "")
        session = loaded
        if let saved, message.isEmpty { message = saved }
        return loaded.projectId ?? ""
    }

    /// A file that was already listed keeps its tick and stays open.
    private func show(_ status: GitStatus, of project: String) async {
        let known = Dictionary(files.map { ($0.id, $0) }) { first, _ in first }
        files = status.files.map { file in
            known[file.path]?.file = file
            return known[file.path] ?? ReviewedFile(file, projectID: project, connection: workspace.connection)
        }
        (summary, revision, trustQuestion) = (files.isEmpty ? nil : status.summary, status.revision, nil)
        state = files.isEmpty ? .empty(.changes) : .loaded
        for file in files {
            if file.isOpen {
                await file.load()
            } else if known.isEmpty, files.count <= Self.openLimit {
                await file.toggleOpen()
            }
        }
    }
}

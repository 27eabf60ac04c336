import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// What has changed in a session's folder: to read, to comment on, to undo and to commit.
@MainActor @Observable
public final class ReviewModel {
    public private(set) var files: [ReviewedFile] = []
    public private(set) var changes: SessionChanges?
    public private(set) var pastRewinds: [PastRewind] = []
    public private(set) var state = LoadState.loading
    /// The trust prompt, set while git cannot run because the folder is not trusted.
    public private(set) var trustQuestion: String?
    public var isConfirmingTrust = false
    public let comments: CommentsModel
    public let commit: CommitModel

    private let sessionID: String
    private let workspace: Workspace
    /// Nil until the first load has chosen one.
    private var query: ChangeQuery?
    @ObservationIgnored private var session: Session?
    @ObservationIgnored private var order = RequestOrder()
    @ObservationIgnored private var seenMark: String?

    /// The largest number of files for which the diffs start expanded.
    private static let openLimit = 3

    /// Without a query, it shows what is uncommitted, and if that is nothing, all that the session has changed.
    public init(sessionID: String, query: ChangeQuery? = nil, in workspace: Workspace) {
        (self.sessionID, self.query, self.workspace) = (sessionID, query, workspace)
        comments = CommentsModel(sessionID: sessionID, in: workspace)
        commit = CommitModel(sessionID: sessionID, in: workspace)
    }

    public var scope: ChangeScope? { query?.since }
    public var offersCommit: Bool { changes?.since == .commit && !files.isEmpty }
    public var offersUndoOfTurn: Bool { changes?.since == .turn && !files.isEmpty }
    public var canCommit: Bool { commit.isReady && !chosenPaths.isEmpty }
    public var commitLabel: String {
        commit.isCommitting ? "Committing…" : "Commit " + Wording.count(chosenPaths.count, "file")
    }
    public var toggleAllLabel: String { files.allSatisfy(\.isIncluded) ? "Select none" : "Select all" }

    /// Loads now and on each return to the foreground. It does not poll, so no file slips into a commit unseen.
    public func run() async { await workspace.lifecycle.whileActive { [self] in await refresh() } }

    /// Call it when the screen goes. Until then, "Since I looked" stays the same.
    public func markSeen() async {
        guard let mark = seenMark.take() else { return }
        try? await workspace.connection.perform { try await $0.markSeen(mark, in: sessionID) }
    }

    public func show(_ scope: ChangeScope) async {
        (query, changes, files, state) = (ChangeQuery(since: scope), nil, [], .loading)
        order.dropPending()
        await refresh()
    }

    public func refresh() async {
        let request = order.next()
        do {
            let (loaded, rewinds) = try await load()
            guard order.admits(responseTo: request) else { return }
            pastRewinds = rewinds
            await show(loaded)
        } catch {
            guard order.admits(failureOf: request) else { return }
            trustQuestion = error.trustQuestion?.text
            if state == .loaded { workspace.toasts.show(error) }
            state.fail(with: error)
        }
    }

    public func trust() async {
        guard let path = session?.projectPath, await workspace.attempt({ try await $0.trustFolder(path) }) != nil else {
            return
        }
        await refresh()
    }

    public func toggleAll() {
        let isIncluded = !files.allSatisfy(\.isIncluded)
        for file in files { file.isIncluded = isIncluded }
    }

    public func makeCommit() async {
        guard canCommit, await commit.commit(chosenPaths, revision: changes?.revision) else { return }
        await refresh()
    }

    /// Without a file, the whole turn.
    public func undo(_ file: ReviewedFile? = nil, hunk: String? = nil) {
        guard let changes else { return }
        workspace.navigation.present(
            .undo(.rewind(RewindRequest(undoing: changes.query, path: file?.id, hunk: hunk)), sessionID: sessionID))
    }

    public func takeBack(_ rewind: PastRewind) {
        workspace.navigation.present(.undo(.pastRewind(id: rewind.id), sessionID: sessionID))
    }

    public func title(of rewind: PastRewind) -> String {
        Wording.facts(rewind.title(in: changes?.folder ?? ""), Wording.age(of: rewind.createdAt))
    }

    private var chosenPaths: [String] { files.filter(\.isIncluded).map(\.id) }

    private func load() async throws -> (SessionChanges, [PastRewind]) {
        if session == nil {
            let loaded = try await workspace.connection.perform { try await $0.session(sessionID) }
            session = loaded
            await commit.loadMessage(named: loaded.checkoutKey)
        }
        await comments.load()
        return try await workspace.connection.perform { client in
            (try await changes(from: client), try await client.pastRewinds(in: sessionID))
        }
    }

    private func changes(from client: ILSClient) async throws -> SessionChanges {
        if let query { return try await client.changes(query, in: sessionID) }
        let uncommitted = try? await client.changes(ChangeQuery(since: .commit), in: sessionID)
        if let uncommitted, uncommitted.total > 0 { return uncommitted }
        return try await client.changes(ChangeQuery(since: .start), in: sessionID)
    }

    /// A file that was already listed keeps its tick and stays open.
    private func show(_ loaded: SessionChanges) async {
        let known = Dictionary(files.map { ($0.id, $0) }) { first, _ in first }
        files = loaded.files.map { file in
            known[file.path]?.update(file, query: loaded.query)
            return known[file.path] ?? ReviewedFile(file, query: loaded.query, sessionID: sessionID, in: workspace)
        }
        (changes, query, trustQuestion) = (loaded, query ?? ChangeQuery(since: loaded.since), nil)
        (state, seenMark) = (files.isEmpty ? .empty(loaded.emptyNote) : .loaded, loaded.seenMark ?? seenMark)
        for file in files {
            if file.isOpen {
                await file.load()
            } else if known.isEmpty, files.count <= Self.openLimit, !file.isViewed {
                await file.toggleOpen()
            }
        }
    }
}

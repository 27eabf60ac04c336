import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// A subagent's steps: under the call that started it, or on the screen that a search leads to.
@MainActor @Observable
public final class SubagentModel {
    public private(set) var rows: [TimelineRow] = []
    public private(set) var state = LoadState.loading
    public private(set) var hasEarlier = false
    public private(set) var hasLater = false
    public private(set) var session: Session?
    public let folds = Folds()

    public let sessionID: String
    private let name: String
    /// The message that a search led to.
    private let foundID: String?
    private let workspace: Workspace
    /// The messages on screen. They are loaded as one, since a call and its result must be together to make a card.
    @ObservationIgnored private var stretch: Window?

    public init(sessionID: String, name: String, at messageID: String? = nil, in workspace: Workspace) {
        self.sessionID = sessionID
        self.name = name
        self.workspace = workspace
        foundID = messageID
    }

    public func isFound(_ row: TimelineRow) -> Bool { foundID.map(row.belongs) == true }

    /// Loads, and keeps up with a subagent that is still at work, until its task is cancelled.
    public func run() async { await workspace.keepFresh { [self] in await refresh() } }

    public func refresh() async {
        do { try await load(stretch) } catch { state.fail(with: error) }
    }

    public func showEarlier() async {
        guard let stretch else { return }
        let offset = max(0, stretch.offset - ChatWindow.pageSize)
        await move(to: Window(offset: offset, limit: min(ChatWindow.limit, stretch.offset + stretch.limit - offset)))
    }

    public func showLater() async {
        guard let stretch else { return }
        let end = stretch.offset + stretch.limit + ChatWindow.pageSize
        let offset = max(stretch.offset, end - ChatWindow.limit)
        await move(to: Window(offset: offset, limit: end - offset))
    }

    private func move(to wanted: Window) async {
        do { try await load(wanted) } catch { workspace.toasts.show(error) }
    }

    private func load(_ wanted: Window?) async throws {
        let before = stretch
        if session == nil { session = try await workspace.connection.perform { try await $0.session(sessionID) } }
        let page = try await workspace.connection.perform { try await fetch(wanted, with: $0) }
        // The reader may have moved on while it was loading.
        guard stretch?.offset == before?.offset, stretch?.limit == before?.limit else { return }
        let offset = page.offset ?? 0
        stretch = wanted ?? Window(offset: offset, limit: ChatWindow.pageSize)
        var timeline = Timeline(sessionID: sessionID, messages: page.items)
        timeline.subagent = name
        rows = timeline.rows(in: session?.projectPath ?? "")
        (hasEarlier, hasLater) = (offset > 0, page.hasMore)
        state =
            rows.isEmpty ? .empty(EmptyNote(title: "No steps yet", advice: "This subagent has not begun.")) : .loaded
    }

    private func fetch(_ wanted: Window?, with client: ILSClient) async throws -> Page<Message> {
        let limit = wanted?.limit ?? ChatWindow.pageSize
        if wanted == nil, let foundID {
            return try await client.messages(in: sessionID, subagent: name, around: foundID, limit: limit)
        }
        return try await client.messages(in: sessionID, subagent: name, offset: wanted?.offset ?? 0, limit: limit)
    }
}

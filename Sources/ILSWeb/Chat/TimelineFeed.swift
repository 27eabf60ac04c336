import ILSPresentation
import ILSServices
import ILSShared

/// Follows a session for one page, as any client would, and renders its timeline.
struct TimelineFeed: Sendable {
    private static let firstPageSize = 100

    /// The position of the first message shown.
    private(set) var offset: Int?
    private let chat: ChatService
    private let folder: String
    private let subscription: Subscription
    private var timeline: Timeline
    /// Only a row that changed is rendered again.
    private var rendered: [String: (row: TimelineRow, fragment: Fragment)] = [:]

    /// Without an offset it starts near the end.
    init(sessionID: String, from offset: Int?, services: Services) async throws {
        let session = try await services.sessions.session(sessionID)
        self.offset = offset
        chat = services.chat
        folder = session.projectPath
        timeline = Timeline(sessionID: session.id)
        // No log holds event 0, so this starts with a `reset`, which loads the messages.
        subscription = try await chat.attach(to: session.id, after: 0)
        try await apply(subscription.takeUnread())
    }

    /// Waits for events and applies them. False once there will be no more.
    mutating func advance() async throws -> Bool {
        guard let events = await subscription.next() else { return false }
        try await apply(events)
        return true
    }

    mutating func regions() -> (timeline: Region, controls: Region) {
        let rows = timeline.rows(in: folder).map { row in
            rendered[row.id].flatMap { $0.row == row ? $0 : nil } ?? (
                row: row, fragment: Fragment(row.id, row.content.html)
            )
        }
        rendered = Dictionary(rows.map { ($0.row.id, $0) }) { first, _ in first }
        let fragments = rows.isEmpty ? [Fragment("empty", ChatPage.welcome(in: folder))] : rows.map(\.fragment)
        return (Region("timeline", fragments), ChatPage.controls(for: timeline.state))
    }

    private mutating func apply(_ events: [NumberedEvent]) async throws {
        var hasLoaded = false
        for numbered in events {
            timeline.apply(numbered.event)
            guard numbered.event == .reset else { continue }
            let range = offset.map { MessageRange.from(offset: $0, limit: .max) } ?? .last(Self.firstPageSize)
            let page = try await chat.messages(in: timeline.sessionID, range)
            (timeline.messages, offset, hasLoaded) = (page.items, page.offset, true)
        }
        // The messages may be ahead of the events so far. Drawn now, a reply could show both whole and in part.
        if hasLoaded { try await apply(subscription.takeUnread()) }
    }
}

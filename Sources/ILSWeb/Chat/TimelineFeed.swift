import Foundation
import HostSystem
import ILSChat
import ILSHistory
import ILSLinks
import ILSPresentation
import ILSShared

/// Follows a session for one page, as any client would, and renders its timeline.
struct TimelineFeed: Sendable {
    typealias Regions = (timeline: Region, controls: Region, tasks: Region)

    private static let limit = 5000

    /// What is shown.
    private var stretch: LiveView.Chat
    private let history: SessionGateway
    private let folder: String
    private let zone: TimeZone
    private let subscription: Subscription
    private let source: PeerEvents?
    private var timeline: Timeline
    private var layout = TimelineLayout()
    /// Shown in place of the timeline, on a page that is far from the end.
    private var past: [Message]?
    /// Only a row that changed is rendered again.
    private var rendered: [String: (row: TimelineRow, fragment: Fragment)] = [:]

    init(of stretch: LiveView.Chat, in session: Session, zone: TimeZone, sessions: SessionGateway)
        async throws
    {
        (self.stretch, self.zone) = (stretch, zone)
        history = sessions
        folder = session.projectPath
        timeline = Timeline(sessionID: session.id)
        (subscription, source) = try await sessions.events(of: session.id)
        // The first event is a `reset`, which loads the messages.
        try await apply(subscription.next() ?? [])
    }

    static var regionsWhileAsleep: Regions {
        (
            Region("timeline") { Tag.p(.class("note")) { "The conversation appears when its machine is back." } },
            ComposerHTML.controls(for: Timeline(sessionID: "").state), TaskBar.region(of: [], in: "")
        )
    }

    /// Waits for events and applies them. False once there will be no more.
    mutating func advance() async throws -> Bool {
        guard let events = await subscription.next() else { return false }
        try await apply(events)
        return true
    }

    /// Rendering a long reply's Markdown blocks, so it runs on a thread of its own.
    mutating func regions() async -> Regions {
        let (feed, regions) = await offload { [self] in
            var feed = self
            let regions = feed.render()
            return (feed, regions)
        }
        self = feed
        return regions
    }

    private mutating func render() -> Regions {
        let shown = past.map(timeline.showing) ?? timeline
        let rows = layout.rows(of: shown, in: folder).map { (row: $0, fragment: fragment(for: $0)) }
        rendered = Dictionary(rows.map { ($0.row.id, $0) }) { first, _ in first }
        let fragments = rows.isEmpty ? [Fragment("empty", ChatPage.welcome(in: folder))] : rows.map(\.fragment)
        return (
            Region("timeline", fragments), ComposerHTML.controls(for: timeline.state),
            TaskBar.region(of: timeline.tasks, in: timeline.sessionID)
        )
    }

    private func fragment(for row: TimelineRow) -> Fragment {
        if let last = rendered[row.id], last.row == row { return last.fragment }
        return Fragment(row.id, row.html(in: timeline.sessionID, zone: zone))
    }

    private mutating func apply(_ events: [NumberedEvent]) async throws {
        var hasLoaded = false
        for numbered in events {
            timeline.apply(numbered.event)
            guard numbered.event == .reset else { continue }
            try await load()
            hasLoaded = true
        }
        // The loaded messages may be ahead of the events. Without catching up, a reply could show both complete and
        // partial.
        if hasLoaded { try await apply(subscription.takeUnread()) }
    }

    private mutating func load() async throws {
        let range = MessageRange.from(
            offset: max(0, stretch.offset), limit: stretch.limit.map { min(max(1, $0), Self.limit) } ?? Self.limit)
        var page = try await history.messages(in: timeline.sessionID, range)
        // The transcript may have been rewritten, or have grown a great deal while the page was hidden.
        if page.items.isEmpty || (page.hasMore && stretch.limit == nil) {
            page = try await history.messages(in: timeline.sessionID, .last(ChatPage.step))
            stretch.offset = page.offset ?? 0
        }
        if stretch.limit == nil { timeline.messages = page.items } else { past = page.items }
    }
}

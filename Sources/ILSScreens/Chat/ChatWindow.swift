import ILSPresentation
import ILSShared

/// The part of a conversation that is in memory: the latest messages, and optionally one earlier range.
struct ChatWindow {
    static let pageSize = 100
    static let limit = 300

    private(set) var timeline: Timeline
    /// The position of the timeline's first message.
    private var offset = 0
    /// Shown instead of the timeline once the user has scrolled back too far for one window to hold both.
    private var past: (offset: Int, messages: [Message])?

    init(sessionID: String) { timeline = Timeline(sessionID: sessionID) }

    var messageCount: Int { timeline.messages.count + (past?.messages.count ?? 0) }
    var isInPast: Bool { past != nil }

    /// The range of messages before those shown, if there is one.
    var earlier: Window? {
        let start = past?.offset ?? offset
        return start == 0 ? nil : Window(offset: max(0, start - Self.pageSize), limit: min(start, Self.pageSize))
    }

    var later: Window? { past.map { Window(offset: $0.offset + $0.messages.count, limit: Self.pageSize) } }

    var shown: Timeline { past.map { timeline.showing(past: $0.messages) } ?? timeline }

    /// Whether no prompt follows a message.
    func isInLastTurn(_ messageID: String) -> Bool {
        guard let index = timeline.messages.lastIndex(where: { $0.id == messageID }) else { return false }
        return !timeline.messages[(index + 1)...].contains(where: \.isPrompt)
    }

    mutating func apply(_ event: ChatEvent) {
        timeline.apply(event)
        keepLast(past == nil ? Self.limit : Self.pageSize)
    }

    /// Loads the latest page. Earlier messages that are contiguous with it stay, which keeps the scroll position.
    mutating func load(end page: Page<Message>) {
        let start = page.offset ?? 0
        let join = timeline.messages.firstIndex { $0.id == page.items.first?.id }
        let kept = join.flatMap { offset + $0 == start ? timeline.messages[..<$0] : nil } ?? []
        (timeline.messages, offset) = (kept + page.items, start - kept.count)
        keepLast(past == nil ? Self.limit : Self.pageSize)
    }

    mutating func add(earlier page: Page<Message>) {
        // The window may have moved on while the page was loading.
        guard let start = page.offset, start + page.items.count == past?.offset ?? offset else { return }
        let joined = page.items + (past?.messages ?? timeline.messages)
        if past == nil, joined.count <= Self.limit {
            (timeline.messages, offset) = (joined, start)
        } else {
            past = (start, Array(joined.prefix(Self.limit - Self.pageSize)))
            keepLast(Self.pageSize)
        }
    }

    mutating func add(later page: Page<Message>) {
        guard page.offset == later?.offset, let (start, messages) = past else { return }
        let joined = messages + page.items
        if start + joined.count >= offset {
            let before = joined.prefix(max(0, offset - start))
            (timeline.messages, offset, past) = (before + timeline.messages, offset - before.count, nil)
            keepLast(Self.limit)
        } else {
            let dropped = max(0, joined.count - (Self.limit - Self.pageSize))
            past = (start + dropped, Array(joined.dropFirst(dropped)))
        }
    }

    /// Shows a page from anywhere in the conversation.
    mutating func jump(to page: Page<Message>) {
        guard let start = page.offset else { return }
        past = (start, [])
        add(later: page)
        if isInPast { keepLast(Self.pageSize) }
    }

    mutating func leavePast() { past = nil }

    /// The end as a page, for the cache.
    var end: Page<Message> {
        let total = offset + timeline.messages.count
        let items = Array(timeline.messages.suffix(Self.pageSize))
        return Page(items: items, total: total, hasMore: false, offset: total - items.count)
    }

    private mutating func keepLast(_ count: Int) {
        let excess = timeline.messages.count - count
        guard excess > 0 else { return }
        timeline.messages.removeFirst(excess)
        offset += excess
    }
}

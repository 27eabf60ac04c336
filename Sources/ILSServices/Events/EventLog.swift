import Foundation
import ILSShared

/// An event with its number and its JSON, which is made once for all readers.
package struct NumberedEvent: Sendable {
    package let id: Int
    package let event: ChatEvent
    package let json: [UInt8]

    package init(id: Int, _ event: ChatEvent) {
        self.id = id
        self.event = event
        json = Array((try? WireFormat.encoder.encode(Wire(eventId: id, event: event))) ?? Data("{}".utf8))
    }

    /// The number also stands in the JSON, since a WebSocket message has no other place for it.
    private struct Wire: Encodable {
        enum CodingKeys: CodingKey { case eventId }

        let eventId: Int
        let event: ChatEvent

        func encode(to encoder: any Encoder) throws {
            var container = encoder.container(keyedBy: CodingKeys.self)
            try container.encode(eventId, forKey: .eventId)
            try event.encode(to: encoder)
        }
    }

    /// What it counts towards a limit. Capped, so that one huge event does not make a quick reader look slow.
    var weight: Int { min(json.count, 256 << 10) + 64 }
}

/// A session's recent events and those who follow them.
package struct EventLog {
    private struct Follower {
        weak var subscription: Subscription?
    }

    private static let capacity = 1 << 20

    /// Numbers start at the time in microseconds, so one from an earlier run is always too old.
    package private(set) var lastID = Int(Date().timeIntervalSince1970 * 1_000_000)
    private var retained: ArraySlice<NumberedEvent> = []
    private var retainedWeight = 0
    private var followers: [Follower] = []

    package init() {}

    package mutating func append(_ event: ChatEvent) {
        lastID += 1
        let numbered = NumberedEvent(id: lastID, event)
        retained.append(numbered)
        retainedWeight += numbered.weight
        while retainedWeight > Self.capacity { retainedWeight -= retained.removeFirst().weight }
        followers.removeAll { $0.subscription?.offer(numbered) != true }
    }

    /// Replays what came after an event, if the log still has all of it.
    package mutating func follow(after id: Int) -> Subscription? {
        guard id <= lastID, id >= lastID - retained.count else { return nil }
        return follow(startingWith: Array(retained.suffix(lastID - id)))
    }

    /// Starts with events that stand for everything so far. Only the last has a number from which one can go on,
    /// so a reader who is cut off among them gets them all again.
    package mutating func follow(catchingUpWith events: [ChatEvent]) -> Subscription {
        follow(
            startingWith: events.enumerated().map { NumberedEvent(id: $0 + 1 == events.count ? lastID : $0 + 1, $1) })
    }

    var hasFollowers: Bool { followers.contains { $0.subscription != nil } }

    /// The number of the latest retained event that fits.
    func lastID(where fits: (ChatEvent) -> Bool) -> Int? { retained.last { fits($0.event) }?.id }

    /// Frees the retained events. A reader who is up to date notices nothing.
    mutating func trim() { (retained, retainedWeight) = ([], 0) }

    /// Ends every subscription once its reader has had what is in it.
    mutating func dismissFollowers() {
        for follower in followers { follower.subscription?.finish() }
        followers = []
    }

    private mutating func follow(startingWith events: [NumberedEvent]) -> Subscription {
        let subscription = Subscription(startingWith: events)
        followers.removeAll { $0.subscription == nil }
        followers.append(Follower(subscription: subscription))
        return subscription
    }
}

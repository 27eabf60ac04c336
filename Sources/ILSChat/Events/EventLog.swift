import Foundation
import ILSShared

/// A session's recent events and their subscribers.
package struct EventLog {
    private struct Follower {
        weak var subscription: Subscription?
    }

    private static let capacity = 1 << 20

    /// Ids start at the current time in microseconds, so an id from an earlier run of the server is always too old.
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

    /// Starts with catch-up events that describe the current state. Only the last has an id that can be resumed from,
    /// so a reader who disconnects partway gets them all again.
    package mutating func follow(catchingUpWith events: [ChatEvent]) -> Subscription {
        follow(
            startingWith: events.enumerated().map { NumberedEvent(id: $0 + 1 == events.count ? lastID : $0 + 1, $1) })
    }

    var hasFollowers: Bool { followers.contains { $0.subscription != nil } }

    /// The id of the latest retained event that matches.
    package func lastID(where fits: (ChatEvent) -> Bool) -> Int? { retained.last { fits($0.event) }?.id }

    /// Frees the retained events. A reader who is up to date notices nothing.
    mutating func trim() { (retained, retainedWeight) = ([], 0) }

    /// Ends every subscription once its reader has received the remaining events.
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

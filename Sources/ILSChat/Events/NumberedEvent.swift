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

    /// The id is also in the JSON, since a WebSocket message has no other place for it.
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

    /// The event's size for buffer limits. It is capped, so that one huge event does not make a fast reader look slow.
    var weight: Int { min(json.count, 256 << 10) + 64 }
}

import Foundation
import ILSCore
import ILSPresentation
import ILSShared

/// All that Home, the inbox and the top of the session list need of a machine.
package struct LinkSnapshot: Codable, Sendable {
    package var name = ""
    package var allowsBypass = false
    var recent = Page<Session>(items: [], total: 0, hasMore: false)
    var pinned = Page<Session>(items: [], total: 0, hasMore: false)
    var unread = Page<Session>(items: [], total: 0, hasMore: false)
    var active = Page<Session>(items: [], total: 0, hasMore: false)
    package var waiting: [Permission] = []
    package var inNeed: [String] = []
    /// The folders of the most recent projects.
    package var folders: [String] = []

    static let length = 60
    static var lists: [SessionFilter: WritableKeyPath<Self, Page<Session>>] {
        [
            SessionFilter(): \.recent, SessionFilter(pinned: true): \.pinned, HomeSection.unread: \.unread,
            HomeSection.active: \.active,
        ]
    }

    /// Ids go into addresses, so each must be one.
    func check() throws {
        for list in Self.lists.values { try self[keyPath: list].items.map(\.id).forEach(Identifier.checkPeers) }
        try (waiting.map(\.sessionId) + inNeed).forEach(Identifier.checkPeers)
    }
}

extension Identifier {
    static func checkPeers(_ id: String) throws {
        guard UUID(uuidString: id) != nil else { throw PeerFailure.malformed("has an id that is no UUID") }
    }
}

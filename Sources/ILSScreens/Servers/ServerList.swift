import Foundation

public struct SavedServer: Codable, Hashable, Identifiable, Sendable {
    public let id: UUID
    public let address: URL
    public let name: String

    var tokenKey: String { "token.\(id.uuidString)" }
}

/// The servers that this phone is paired with, the most recently used first. That one is the active one.
public struct ServerList: Codable, Sendable {
    private static let limit = 10

    public private(set) var all: [SavedServer] = []

    public var active: SavedServer? { all.first }

    mutating func activate(_ server: SavedServer) {
        all = Array(([server] + all.filter { $0.id != server.id }).prefix(Self.limit))
    }

    mutating func remove(_ server: SavedServer) { all.removeAll { $0.id == server.id } }
}

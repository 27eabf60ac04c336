import Foundation

/// What ILS knows about a terminal. tmux keeps it with the session, so the two cannot outlive each other.
struct TerminalNote: Codable, Sendable {
    var title: String
    var createdAt = Date()
    var path: String?
    var sessionID: String?
    var loginID: String?
    /// The device that opened it. It ends when that is revoked.
    var deviceID: String?
}

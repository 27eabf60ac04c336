import Foundation

/// What ILS knows about a terminal. tmux keeps it with the session, so the two cannot outlive each other.
package struct TerminalMetadata: Codable, Sendable {
    package var title: String
    package var createdAt = Date()
    package var path: String?
    package var sessionID: String?
    var loginID: String?
    /// The device that opened it. It ends when that is revoked.
    var deviceID: String?
}

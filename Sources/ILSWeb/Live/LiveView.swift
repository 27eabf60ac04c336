import Foundation
import ILSPresentation
import ILSShared

/// What a page is showing. It is embedded in the page, which sends it when it opens its live connection.
struct LiveView: Codable, Sendable {
    struct List: Codable, Sendable {
        var filter = SessionFilter()
        var limit: Int
        /// The page on which the list goes on, if it is not this one.
        var continuesAt: String?
        /// Whether each row is a checkbox.
        var selects: Bool?
    }

    struct Chat: Codable, Sendable {
        var sessionID: String
        /// The position of the first message shown.
        var offset: Int
        /// Set if the page shows an earlier range of messages that does not reach the latest one.
        var limit: Int?
    }

    var list: List?
    var chat: Chat?
    var isInbox: Bool?
    var isHome: Bool?
    /// The id of the one machine whose sessions and approvals are listed.
    var machine: String?
    var setup: SetupView?
    var listsSchedules: Bool?
    var showsPlanLimits: Bool?
    /// The name of the time zone in which times are shown.
    var zone: String?

    var timeZone: TimeZone { zone.flatMap(TimeZone.init(named:)) ?? .current }

    var json: String { (try? WireFormat.encoder.encode(self)).map { String(decoding: $0, as: UTF8.self) } ?? "{}" }
}

import Foundation
import ILSPresentation
import ILSShared

/// What a native push says once it is decrypted.
package struct PushMessage: Codable, Sendable {
    package var title = ""
    package var body = ""
    package var link = "ils://home"
    package var sessionId: String?
    /// The approval that it is about. A push without a title withdraws that alert.
    package var requestId: String?
    /// By name, so that an older app can read a message with an action that it does not know.
    package var actions: [String] = []
    /// When a usage limit resets, if Continue has to wait for that.
    package var continuesAt: Date?
    package var isTest: Bool?
    package var work: WorkSummary
    package var sentAt: Date

    package init(withdrawing requestID: String, work: WorkSummary, at time: Date) {
        (requestId, self.work, sentAt) = (requestID, work, time)
    }

    /// With `isBrief` it has no details, and so offers no decision.
    package init(_ alert: Alert, isBrief: Bool, work: WorkSummary, at time: Date) {
        (title, body, link) = (alert.headline, alert.text(withDetails: !isBrief), alert.appLink)
        (sessionId, requestId, self.work, sentAt) = (alert.sessionID, alert.requestID, work, time)
        (continuesAt, isTest) = (alert.offer?.limit?.resetsAt, alert.kind == .test ? true : nil)
        let others: [PushAction] = alert.offer != nil ? [.goOn] : alert.takesReply == true ? [.reply] : []
        actions = (isBrief ? [] : alert.decisions.map(\.rawValue)) + others.map(\.rawValue)
    }
}

/// A button of a notification. Each needs the phone to be unlocked.
public enum PushAction: String, Sendable {
    case allow, deny, reply
    case goOn = "continue"

    /// Every set of buttons that a notification can have, by the name of its category.
    public static let categories = Dictionary(
        uniqueKeysWithValues: [[.allow, .deny], [.deny], [.reply], [PushAction.goOn]].map {
            (category(of: $0.map(\.rawValue)), $0)
        })

    public var title: String { rawValue.capitalized }

    static func category(of actions: [String]) -> String { actions.joined(separator: "+") }
}

/// What a notification shows.
public struct PushContent: Equatable, Sendable {
    /// All that Apple sees, and what shows if a push cannot be decrypted.
    public static let plain = PushContent(title: "ILS", body: "Open ILS to see what is new.")

    public let title: String
    public let body: String
    /// The machine, on a phone that has several.
    public internal(set) var subtitle = ""
    public internal(set) var category = ""
    public internal(set) var thread = ""
    public internal(set) var badge: Int?
}

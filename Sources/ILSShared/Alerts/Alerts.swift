/// Where alerts go, and which are sent.
package struct AlertSettings: Codable, Equatable, Sendable {
    /// The names of the devices that get Web Push.
    package var pushDevices: [String] = []
    /// The configured webhook, if any, with its `address` masked.
    package var webhook: Webhook?
    package var apns: APNsStatus?
    package var choices = AlertChoices(finishedTurns: true, terminalTurns: true)

    /// Whether a test alert has arrived on any of these channels.
    package var isConfirmed: Bool?

    package var hasChannel: Bool { !pushDevices.isEmpty || webhook != nil || apns?.devices.isEmpty == false }

    package init() {}
}

/// The alerts that can be switched off. In a change, nil keeps the present value.
package struct AlertChoices: Codable, Equatable, Sendable {
    /// Whether to alert when a turn succeeds in a session that ILS runs.
    package var finishedTurns: Bool?
    /// Whether to alert when a turn succeeds in an external session, where ILS cannot tell if anyone is watching.
    package var terminalTurns: Bool?

    package init(finishedTurns: Bool? = nil, terminalTurns: Bool? = nil) {
        self.finishedTurns = finishedTurns
        self.terminalTurns = terminalTurns
    }
}

/// An address to which every alert is posted.
public struct Webhook: Codable, Equatable, Sendable {
    /// The form in which alerts are posted.
    public struct Format: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        /// The address is that of an ntfy topic.
        public static let ntfy = Self(rawValue: "ntfy")
        /// Each alert is posted as a JSON object.
        public static let json = Self(rawValue: "json")
    }

    /// What a tap on an ntfy alert opens.
    package enum Target: String, Codable, CaseIterable, Sendable { case browser, app }

    /// The URL to post to. It is a secret, so replies mask it. Saving the masked form keeps the real one.
    public var address: String
    public var format: Format
    /// Whether alerts include session titles, commands and replies, which the receiver can read. Nil means false.
    package var includesDetails: Bool?
    /// When saving, nil keeps the choice for the same address, and otherwise means the browser, which every phone has. A
    /// webhook that was stored without it opens the app.
    package var opens: Target?

    package init(address: String, format: Format, includesDetails: Bool = false, opens: Target? = nil) {
        self.opens = opens
        self.address = address
        self.format = format
        self.includesDetails = includesDetails
    }
}

/// The result of sending an alert on one channel.
package struct AlertOutcome: Codable, Equatable, Sendable {
    /// A device's name, `ntfy` or `Webhook`.
    package var channel: String
    /// Whether the service accepted the alert. No service reports whether the phone then showed it.
    package var accepted: Bool
    /// Why it was not accepted, as a sentence for a person.
    package var problem: String?

    package init(channel: String, problem: String?) {
        self.channel = channel
        accepted = problem == nil
        self.problem = problem
    }
}

/// Says that a test alert has arrived.
package struct AlertConfirmation: Codable, Sendable {
    package enum Channel: String, Codable, Sendable {
        /// The Web Push subscription of the device that says so.
        case push
        case webhook
        /// The native push of the device that says so.
        case apns
    }

    package var channel: Channel

    package init(channel: Channel) { self.channel = channel }
}

/// Whether the permission prompts of external sessions reach ILS.
package struct HookStatus: Codable, Equatable, Sendable {
    /// Whether Claude Code's settings have the hook, working or not.
    package var isInstalled: Bool
    /// Why it does not work or cannot be installed, as a sentence for a person.
    package var problem: String?

    package var isWorking: Bool { isInstalled && problem == nil }

    package init(isInstalled: Bool, problem: String? = nil) {
        self.isInstalled = isInstalled
        self.problem = problem
    }
}

/// A browser's `PushSubscription`, as its `toJSON()` gives it.
package struct PushSubscription: Codable, Sendable {
    package struct Keys: Codable, Sendable {
        package var p256dh: String
        package var auth: String
    }

    package var endpoint: String
    package var keys: Keys
}

package struct PushKey: Codable, Sendable {
    package var publicKey: String
    package init(publicKey: String) { self.publicKey = publicKey }
}

/// Reports which session one tab or app is showing.
package struct Presence: Codable, Sendable {
    /// How often it is repeated. A viewer that misses two is taken to be gone.
    package static let interval = Duration.seconds(5)

    package var viewerId: String
    /// Nil when it no longer shows a session.
    package var sessionId: String?

    package init(viewerId: String, sessionId: String?) {
        self.viewerId = viewerId
        self.sessionId = sessionId
    }
}

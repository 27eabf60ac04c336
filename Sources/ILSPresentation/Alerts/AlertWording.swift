import ILSShared

/// The text of the screens that configure alerts and the hook.
public enum AlertWording {
    public static let introduction =
        "ILS tells you when Claude needs an answer, finishes, fails or hits a limit, unless you are looking at that session."
    public static let hook = "Answer external sessions from ILS"
    public static let hookHint = """
        Adds one hook to Claude Code’s settings, so that the prompts of any `claude` in a terminal also reach the \
        inbox. The first answer counts, here or in the terminal. While alerts are on and you are away, a background \
        subagent asks only here: press a key in its terminal to answer there.
        """
    public static let webhookHint = """
        For ntfy, subscribe to a topic that nobody can guess in the ntfy app, and enter its address.
        """
    public static let webhookExample = "https://ntfy.sh/a-long-random-topic"
    public static let details = "Include details"
    public static let detailsHint = "Session titles, commands and replies. That service can read them."
    public static let finishedTurns = "When a turn finishes in ILS"
    public static let terminalTurns = "When a turn finishes in a terminal"
    public static let choicesHint = "Approvals, failures, limits and the results of schedules are always sent."
    public static let nativePush = "Push to the iPhone app"
    public static let nativePushHint = """
        With a paid Apple developer team, this server can push to your own build of the app. Create a key for Apple Push \
        Notifications under Certificates, Identifiers & Profiles. It stays on the server, and Apple cannot read the alerts.
        """
    public static let (keyFile, keyID, teamID) = ("Text of the .p8 file", "Key ID", "Team ID")
    public static let useKey = "Use this key"
    public static let removeKey = "Remove the key"
    public static let opens = "A tap on an ntfy alert opens"
    public static let opensHint = "For the browser, the alert holds this server’s address, which ntfy can read."
    public static let opensApp = "Open ntfy alerts in this app"
    public static let turnOn = "Turn on alerts"
    public static let didItArrive = "Did it arrive on your phone?"
    public static let itArrived = "It arrived"
    public static let confirmed = "Alerts work."
    public static let noChannel = "There is nowhere to send an alert yet."

    public static let formats: [Webhook.Format] = [.ntfy, .json]

    package static func results(of outcomes: [AlertOutcome]) -> [StateLabel] {
        outcomes.isEmpty
            ? [StateLabel(text: noChannel, tone: .neutral)]
            : outcomes.map { StateLabel(text: $0.sentence, tone: $0.tone) }
    }
}

extension Webhook.Format {
    public var label: String { self == .ntfy ? "ntfy" : "Webhook" }
}

extension AlertOutcome {
    package var sentence: String { "\(channel): \(problem ?? "Sent.")" }
    /// Whether only the user can say that it arrived. A browser confirms Web Push by itself.
    package var needsConfirming: Bool { accepted && AlertWording.formats.contains { $0.label == channel } }
    package var tone: Tone { accepted ? .neutral : .error }
}

extension Webhook.Target {
    package var label: String { self == .app ? "The iPhone app" : "The browser" }
}

extension AlertSettings {
    /// What Home and doctor say until a test alert has arrived.
    package var offNotice: String? {
        guard isConfirmed == false else { return nil }
        return hasChannel
            ? "Alerts are off until a test alert has arrived."
            : "Alerts are off, so nothing tells you when Claude needs you."
    }

    /// Nil if no device gets it.
    package var pushSummary: String? {
        pushDevices.isEmpty ? nil : "Web Push goes to \(pushDevices.joined(separator: ", "))."
    }
}

extension APNsStatus {
    package var summary: String {
        let receivers =
            devices.isEmpty
            ? "No iPhone has registered yet. Open the app that the scheme with push has built."
            : "Alerts go to \(devices.joined(separator: ", "))."
        return "Key \(keyId) of team \(teamId). \(receivers)"
    }
}

extension HookStatus {
    /// Whether reinstalling the hook may fix its problem.
    package var needsRepair: Bool { isInstalled && problem != nil }
}

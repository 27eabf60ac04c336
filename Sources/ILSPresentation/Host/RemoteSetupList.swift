import ILSShared

/// The checklist for setting up remote use.
public struct RemoteSetupList: Equatable, Sendable {
    public struct Item: Equatable, Identifiable, Sendable {
        public enum Kind: String, Sendable { case reach, alerts, hook, awake, permissions }

        public let id: Kind
        public let title: String
        public let isDone: Bool
        public let detail: String
        /// A problem, or a caveat about an item that is done.
        public var caution: String?
        /// The label of its button.
        public let action: String

        public var state: StateLabel {
            StateLabel(text: isDone ? "Done" : "To do", tone: isDone ? .active : .warning)
        }
    }

    public static let title = "Set up remote use"
    public static let testTitle = "Send a test alert"
    public static let testAdvice =
        "To try it as if you were away, turn off your phone’s Wi-Fi first, then tap the alert."

    public let items: [Item]

    public var headline: String {
        let open = items.count { !$0.isDone }
        return open == 0 ? "All set" : "\(Wording.count(open, "thing")) to do"
    }

    package init(_ facts: Readiness) {
        items =
            [
                Self.reach(facts.remote), Self.alerts(facts), Self.hook(facts.hook), Self.awake(facts.keepAwake),
            ] + [Self.permissions(facts.permissions ?? [])].compactMap(\.self)
    }

    /// A line for each channel that the test went to.
    package static func results(of outcomes: [AlertOutcome]) -> [StateLabel] {
        guard !outcomes.isEmpty else {
            return [StateLabel(text: "Nothing was sent. Turn on alerts first.", tone: .warning)]
        }
        return outcomes.map { outcome in
            outcome.accepted
                ? StateLabel(text: "Sent to \(outcome.channel). Check that it arrived.", tone: .active)
                : StateLabel(text: "\(outcome.channel): \(outcome.problem ?? "It was not sent.")", tone: .error)
        }
    }

    private static func reach(_ remote: RemoteAccess) -> Item {
        let outside = remote.addresses.filter(\.worksFromOutside)
        let urls = outside.map(\.url).joined(separator: " and ")
        var item = Item(
            id: .reach, title: "Reachable from outside", isDone: !outside.isEmpty,
            detail: outside.isEmpty
                ? "Away from this network, your phone has no way to ILS."
                : "At \(urls). ILS cannot try that from outside itself.",
            action: outside.isEmpty ? "Set up remote access" : "Remote access")
        let isFleeting = outside.map(\.kind) == [.quickTunnel]
        item.caution = isFleeting ? "This address changes whenever the tunnel restarts." : remote.tunnel.problem
        return item
    }

    private static func alerts(_ facts: Readiness) -> Item {
        let areOn = facts.alertsConfirmed ?? facts.alertsOn
        let gap = facts.alertsOn ? "No test alert has arrived yet." : "Nothing tells you when Claude needs you."
        return Item(
            id: .alerts, title: "Alerts", isDone: areOn, detail: areOn ? "You are told when Claude needs you." : gap,
            action: areOn ? "Alert settings" : AlertWording.turnOn)
    }

    private static func permissions(_ checks: [Diagnosis]) -> Item? {
        guard !checks.isEmpty else { return nil }
        let failed = checks.first { $0.status != .ok }
        return Item(
            id: .permissions, title: "macOS permissions", isDone: failed == nil,
            detail: failed?.detail ?? "No dialog on the Mac is in the way.", caution: failed?.advice,
            action: DoctorWording.title)
    }

    private static func hook(_ hook: HookStatus) -> Item {
        Item(
            id: .hook, title: "Approvals from terminals", isDone: hook.isWorking,
            detail: hook.isWorking
                ? "The prompts of a `claude` in a terminal reach your inbox."
                : "A `claude` in a terminal would wait for you at your computer. This adds a hook to its settings.",
            caution: hook.problem, action: hook.isWorking ? "Hook settings" : "Install the hook")
    }

    private static func awake(_ awake: KeepAwake) -> Item {
        let isWorking = awake.isOn && awake.problem == nil
        return Item(
            id: .awake, title: "Machine stays awake", isDone: isWorking,
            detail: isWorking
                ? "It is kept awake while a session works or waits, or something is scheduled. A closed lid may still put it to sleep."
                : "If this machine goes to sleep, Claude stops and ILS cannot be reached.",
            caution: awake.problem, action: awake.isOn ? "Stop keeping it awake" : "Keep it awake")
    }
}

/// The checklist of what must be set up to use ILS remotely.
package struct Readiness: Codable, Equatable, Sendable {
    package var remote: RemoteAccess
    /// Whether at least one alert channel is configured.
    package var alertsOn: Bool
    /// Whether a test alert has arrived on one of them.
    package var alertsConfirmed: Bool?
    /// On a Mac, the checks of folder privacy and the firewall.
    package var permissions: [Diagnosis]?
    package var hook: HookStatus
    package var keepAwake: KeepAwake

    package init(remote: RemoteAccess, alertsOn: Bool, hook: HookStatus, keepAwake: KeepAwake) {
        (self.remote, self.alertsOn, self.hook, self.keepAwake) = (remote, alertsOn, hook, keepAwake)
    }
}

/// Whether the machine is kept from sleeping while a session works or waits.
package struct KeepAwake: Codable, Equatable, Sendable {
    package var isOn = false
    /// Whether it is kept awake at this moment.
    package var isHolding = false
    /// Why the last try failed.
    package var problem: String?

    package init() {}
}

package struct KeepAwakeChange: Codable, Sendable {
    package var isOn: Bool

    package init(isOn: Bool) { self.isOn = isOn }
}

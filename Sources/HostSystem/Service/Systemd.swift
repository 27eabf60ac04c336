import Foundation

struct Systemd: ServiceManager {
    let host: ServiceHost
    private let unit = ServiceDefinition.unitName

    var file: String {
        let chosen = host.environment["XDG_CONFIG_HOME"].flatMap { $0.hasPrefix("/") ? $0 : nil }
        return "\(chosen ?? "\(host.home)/.config")/systemd/user/\(unit)"
    }

    func logAdvice(for service: ServiceDefinition) -> String { "`journalctl --user -u ils` shows its log." }

    func text(of service: ServiceDefinition) -> String { service.systemdUnit }

    func start(_ service: ServiceDefinition) async throws -> String? {
        try await host.run("systemctl", "--user", "daemon-reload")
        try await host.run("systemctl", "--user", "enable", unit)
        try await host.run("systemctl", "--user", "restart", unit)
        let lingers = (try? await host.run("loginctl", "--no-ask-password", "enable-linger", "\(getuid())")) != nil
        return lingers ? nil : "It will stop when you log out, until you run `sudo loginctl enable-linger $USER`."
    }

    /// Lingering stays on, since other services may count on it.
    func stop() async throws { try await host.run("systemctl", "--user", "disable", "--now", unit) }

    func isAvailable() async -> Bool {
        (try? await host.run("systemctl", "--user", "show", "--property=Version")) != nil
    }

    func isRunning() async -> Bool { (try? await host.run("systemctl", "--user", "is-active", unit)) != nil }
}

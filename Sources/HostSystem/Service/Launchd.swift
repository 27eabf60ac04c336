import Foundation

struct Launchd: ServiceManager {
    let host: ServiceHost
    private let label = ServiceDefinition.agentLabel
    private let desktop = "gui/\(getuid())"
    private let background = "user/\(getuid())"

    var file: String { "\(host.home)/Library/LaunchAgents/\(label).plist" }

    func logAdvice(for service: ServiceDefinition) -> String { "Its log is \(service.logFile)." }

    func text(of service: ServiceDefinition) -> String { service.launchdAgent }

    func start(_ service: ServiceDefinition) async throws -> String? {
        try await stop()
        try await host.run("launchctl", "bootstrap", service.needsKeychain ? desktop : background, file)
        guard service.needsKeychain else { return nil }
        return "It runs while the screen is locked, but not after you log out: Claude Code’s login is in your Keychain."
    }

    func stop() async throws {
        for domain in [desktop, background] where await description(in: domain) != nil {
            _ = try? await host.run("launchctl", "bootout", "\(domain)/\(label)")
            // It may return before the agent is gone, and the same label cannot be loaded until then.
            guard await waitUntil(within: .seconds(30), { await description(in: domain) == nil }) else {
                throw ServiceHost.Failure(description: "`launchctl bootout \(domain)/\(label)` did not stop it.")
            }
        }
    }

    func isAvailable() async -> Bool { (try? await host.run("launchctl", "version")) != nil }

    func isRunning() async -> Bool {
        for domain in [desktop, background] where await description(in: domain)?.contains("state = running") == true {
            return true
        }
        return false
    }

    private func description(in domain: String) async -> String? {
        try? await host.run("launchctl", "print", "\(domain)/\(label)")
    }
}

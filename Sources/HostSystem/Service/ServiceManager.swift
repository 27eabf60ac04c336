/// The system's manager of a user's services: systemd or launchd.
package protocol ServiceManager: Sendable {
    /// Where the definition is kept.
    var file: String { get }
    /// A sentence that says where the service's log is.
    func logAdvice(for service: ServiceDefinition) -> String
    func text(of service: ServiceDefinition) -> String
    /// Enables the service and restarts it from its file. Returns a warning if it will not outlive a logout.
    func start(_ service: ServiceDefinition) async throws -> String?
    /// Stops the service and disables it.
    func stop() async throws
    /// Whether this user's services can be managed at all, which they cannot in most containers.
    func isAvailable() async -> Bool
    func isRunning() async -> Bool
}

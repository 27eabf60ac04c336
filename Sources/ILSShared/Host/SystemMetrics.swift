import Foundation

/// One sample of how the server's machine is doing. Sizes are in bytes.
package struct SystemMetrics: Codable, Equatable, Sendable {
    package struct Space: Codable, Equatable, Sendable {
        package var used: Int
        package var total: Int

        package init(used: Int, total: Int) { (self.used, self.total) = (used, total) }
    }

    /// Bytes a second since the sample before.
    package struct Traffic: Codable, Equatable, Sendable {
        package var received: Int
        package var sent: Int

        package init(received: Int, sent: Int) { (self.received, self.sent) = (received, sent) }
    }

    package var sampledAt: Date
    /// How busy all cores were since the sample before, from 0 to 100.
    package var cpu: Double
    package var cores: Int
    package var memory: Space
    /// The disk that holds the home folder.
    package var disk: Space
    package var network: Traffic
    /// Over 1, 5 and 15 minutes.
    package var loadAverage: [Double]

    package init(
        sampledAt: Date, cpu: Double, cores: Int, memory: Space, disk: Space, network: Traffic, loadAverage: [Double]
    ) {
        (self.sampledAt, self.cpu, self.cores, self.memory) = (sampledAt, cpu, cores, memory)
        (self.disk, self.network, self.loadAverage) = (disk, network, loadAverage)
    }
}

/// A process on the server's machine. Its arguments are left out, since they often hold secrets.
public struct HostProcess: Codable, Equatable, Identifiable, Sendable {
    /// The key by which a list of processes is sorted.
    public enum Order: String, CaseIterable, Sendable { case cpu, memory, name, pid }

    package var pid: Int
    package var name: String
    /// CPU use in percent, where 100 is one whole core.
    package var cpu: Double
    /// Resident bytes.
    package var memory: Int
    /// Whether the process is Claude Code.
    public var isClaude = false
    /// The id of the session that the process runs, or that started it. Nil if it belongs to none.
    public var sessionId: String?
    package var sessionTitle: String?

    public var id: Int { pid }

    package init(pid: Int, name: String, cpu: Double, memory: Int) {
        (self.pid, self.name, self.cpu, self.memory) = (pid, name, cpu, memory)
    }
}

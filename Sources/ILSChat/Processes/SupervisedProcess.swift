import ClaudeCode
import HostSystem
import ILSShared

/// A session's running `claude`, and what ILS knows about it.
package struct SupervisedProcess {
    /// The part that the next server needs.
    struct Facts: Codable, Equatable, Sendable {
        var limits: SessionLimits
        var position = ClaudeProcess.Position()
        /// It was started with options that have since changed.
        var hasOldOptions = false
        /// Its login has failed, and it would not notice a new one.
        var hasOldLogin = false
        /// Another process has written to the transcript, and this one would continue as if it had not.
        var hasOldHistory = false
        /// Whether the record has the running total of cost that the process began with.
        var hasCostBaseline = false
        /// All of its scheduled jobs, including those that the user has cancelled.
        var jobs: [ScheduledJob] = []
        /// The jobs that Claude has been asked to delete.
        var deletionRequests: Set<String> = []
        /// The open questions of MCP servers, by request id. The CLI does not list them for a new server.
        var mcpQuestions: [String: JSONValue]?
    }

    package let claude: ClaudeProcess
    let durable: DurableProcess
    /// Handles its reports, and ends after the last.
    package let reader: Task<Void, Never>
    var handle: DurableProcess.Handle
    var facts: Facts
    /// What was last stored for it.
    var checkpoint: Checkpoint?
    /// True from the moment that it is taken back until its earlier output has been handled.
    var isBehind = false
    var policyForbidsHooks = false
    private let isEnding = Locked(false)

    init(_ claude: ClaudeProcess, _ durable: DurableProcess, facts: Facts, reader: Task<Void, Never>) {
        (self.claude, self.durable, self.facts, self.reader) = (claude, durable, facts, reader)
        handle = durable.handle
    }

    var wasAskedToEnd: Bool { isEnding.withLock { $0 } }

    /// Applies new limits. A change that cannot be applied to a running process marks it for replacement.
    package mutating func apply(_ newLimits: SessionLimits) {
        guard newLimits != facts.limits else { return }
        if !newLimits.canReplace(facts.limits) { facts.hasOldOptions = true }
        facts.limits = newLimits
        claude.apply(newLimits)
    }

    /// Returns when the process and its descendants are gone, and the exit has been handled.
    package func end() async {
        isEnding.withLock { $0 = true }
        await claude.stop()
        await reader.value
    }
}

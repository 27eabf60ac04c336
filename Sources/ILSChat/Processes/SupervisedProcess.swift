import ClaudeCode

/// A session's running `claude`, and whether it is still fit to take the next message.
package struct SupervisedProcess {
    package let claude: ClaudeProcess
    /// Handles its events, and ends once the exit has been handled.
    package let reader: Task<Void, Never>
    private(set) var limits: SessionLimits
    /// It was started with options or a login that have since changed.
    var hasOldOptions = false
    /// Another process has written to the transcript, and this one would continue as if it had not.
    var hasOldHistory = false

    init(_ claude: ClaudeProcess, limits: SessionLimits, reader: Task<Void, Never>) {
        (self.claude, self.limits, self.reader) = (claude, limits, reader)
    }

    /// Applies new limits. A change that cannot be applied to a running process marks it for replacement.
    package mutating func apply(_ newLimits: SessionLimits) {
        guard newLimits != limits else { return }
        if !newLimits.canReplace(limits) { hasOldOptions = true }
        limits = newLimits
        claude.apply(newLimits)
    }

    /// Returns when the process and its descendants are gone, and the exit has been handled.
    package func end() async {
        await claude.stop()
        await reader.value
    }
}

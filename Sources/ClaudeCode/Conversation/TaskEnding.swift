import ILSShared

/// How a command or a subagent that ran in the background ended.
struct TaskEnding: Equatable {
    let taskID: String?
    let status: String?
    let summary: String?

    private static let commandOpening = "Background command"

    var outcome: SessionTask.Status { status == "completed" ? .completed : status == "failed" ? .failed : .stopped }

    var exitCode: Int? {
        guard let summary, summary.hasPrefix(Self.commandOpening) else { return nil }
        return summary.suffix(30).firstMatch(of: /exit code (\d+)\)?$/).flatMap { Int($0.1) }
    }

    /// A subagent's summary is its whole report when live, so its name then comes from its task.
    func sentence(about task: SessionTask? = nil) -> String {
        if let summary, summary.hasPrefix(Self.commandOpening) || summary.hasPrefix("Monitor \"") { return summary }
        let named = task.map { "\($0.kind == .command ? Self.commandOpening : "Agent") \"\($0.description)\"" }
        let subject = named ?? summary?.prefix(600).prefixMatch(of: /Agent ".*"/).map { String($0.0) }
        let verb = outcome == .completed ? "finished" : outcome == .failed ? "failed" : "was stopped"
        return "\(subject ?? "A task") \(verb)"
    }
}

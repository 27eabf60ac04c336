import Foundation
import HostSystem
import ILSShared

/// What a chat process says about one of its commands or subagents.
package enum TaskReport: Sendable {
    case started(SessionTask)
    case movedToBackground(id: String)
    case ended(id: String, SessionTask.Status, exitCode: Int?)
    /// The tool result of a command in the foreground. The CLI deletes the output's file by then.
    case result(toolUseID: String, output: String, exitCode: Int?)

    /// From a `system` row.
    init?(_ line: Fields) {
        guard let id = line.string("task_id"), line.string("subtype")?.hasPrefix("task_") == true else { return nil }
        switch line.string("subtype") {
        case "task_started":
            let isCommand = line.string("task_type") == "local_bash"
            var task = SessionTask(
                id: id, kind: isCommand ? .command : .subagent,
                description: String((line.string("description") ?? "Task").prefix(500)),
                startedAt: line.string("written_at").flatMap(WireFormat.date) ?? Date())
            task.toolUseId = line.string("tool_use_id")
            task.isBackground = line.json("is_backgrounded") != false
            // That is how long the CLI waits before it reports a command in the foreground.
            if isCommand, !task.isBackground { task.startedAt -= 3 }
            self = .started(task)
        case "task_updated" where line.object("patch")?.flag("is_backgrounded") == true:
            self = .movedToBackground(id: id)
        case "task_notification":
            let ending = TaskEnding(taskID: id, status: line.string("status"), summary: line.string("summary"))
            self = .ended(id: id, ending.outcome, exitCode: ending.exitCode)
        default: return nil
        }
    }

    init(result: Fields, of toolUseID: String) {
        let output = result.string("content") ?? ""
        let failure = result.flag("is_error") ? output.prefixMatch(of: /Exit code (\d+)\n?/) : nil
        self = .result(
            toolUseID: toolUseID, output: String(output[(failure?.range.upperBound ?? output.startIndex)...]),
            exitCode: failure.flatMap { Int($0.1) })
    }
}

/// The file to which the CLI sends a command's output.
package enum TaskFile {
    /// The variable by which a command's processes know their session.
    package static let sessionVariable = "CLAUDE_CODE_SESSION_ID"
    private static let suffix = ".output"

    /// Nil if there is none, or no longer. Blocks the calling thread.
    package static func path(of taskID: String, claudeIDs: [String], environment: [String: String]) -> String? {
        guard taskID.allSatisfy({ $0.isLetter || $0.isNumber }) else { return nil }
        let roots = ([environment["CLAUDE_CODE_TMPDIR"], environment["TMPDIR"]].compactMap(\.self) + ["/tmp"]).map {
            "\($0)/claude-\(getuid())"
        }
        let projects = roots.flatMap { root in ((try? Files.names(in: root)) ?? []).map { "\(root)/\($0)" } }
        return projects.lazy.flatMap { project in claudeIDs.map { "\(project)/\($0)/tasks/\(taskID)\(suffix)" } }
            .first { Files.Entry($0)?.kind == .file }
    }

    package static func taskID(ofFile path: String) -> String? {
        let parts = path.split(separator: "/").suffix(2)
        guard parts.first == "tasks", let name = parts.last, name.hasSuffix(suffix) else { return nil }
        return String(name.dropLast(suffix.count))
    }
}

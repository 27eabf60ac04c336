import Foundation
import HostSystem
import ILSShared

/// Makes a chat's tools wait, for under five seconds, while the model goes on writing.
///
/// A hold is a file with the server's pid. A `PreToolUse` hook waits while one exists and that server runs. If the time
/// is up first, the hook removes the file, which tells the server that a tool has gone ahead.
package struct ToolHold: Sendable {
    private let path: String

    /// `folder` is the one that the process was launched with. It writes a few bytes, so that the hold is in force before
    /// the caller's next step.
    package init(in folder: String) {
        path = "\(folder)/hold-\(UUID().uuidString)"
        try? Data("\(getpid())\n".utf8).write(to: URL(filePath: path))
    }

    /// Returns whether the hold was still in force.
    @discardableResult
    package func release() -> Bool { Files.removeFile(path) }

    /// The `hooks` setting of a process whose holds are in this folder.
    static func hooks(in folder: String) -> JSONValue {
        let script = """
            n=0; for f in '\(ShellWord.escapingQuotes(folder))'/hold-*; do while read -r pid <"$f" && kill -0 "$pid"; do \
            if [ $((n += 1)) -gt 80 ]; then rm -f "$f" || break; else sleep 0.05; fi; done; done 2>/dev/null; true
            """
        let hook: JSONValue = ["type": "command", "command": .string(script), "timeout": .number(10)]
        return ["PreToolUse": .array([["hooks": .array([hook])]])]
    }
}

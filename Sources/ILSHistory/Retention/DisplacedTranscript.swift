import ClaudeCode
import Foundation
import HostSystem
import ILSCore

/// The earlier part of a transcript. Claude Code deleted the file while a process had it open, and that process began
/// a new one under the same name. ILS's copy was set aside as `NAME.jsonl.TIME.old`, and now gets an id of its own.
package struct DisplacedTranscript: Sendable {
    /// Where it was set aside.
    package let path: String
    /// The id of the transcript that continues this one.
    package let originalID: String
    package let claudeID: String
    package let modified: Int

    /// Nil for any other file. `name` is the path below `folder`.
    init?(_ name: String, in folder: String) {
        guard let match = name.wholeMatch(of: /(.+)\.(\d+)\.old/),
            let original = TranscriptName(String(match.1)),
            !original.isSubagent, let id = original.sessionID, let modified = Int(match.2)
        else { return nil }
        path = "\(folder)/\(name)"
        originalID = id
        claudeID = Identifier.derived(from: "displaced:" + name)
        self.modified = modified
    }

    /// Where it is read from, like any other kept transcript.
    var newPath: String { "\(Files.parent(of: path) ?? "")/\(TranscriptName.fileName(ofSession: claudeID))" }

    /// Blocks the calling thread.
    package func read() throws -> Transcript {
        var transcript = Transcript(path: path)
        try transcript.refresh()
        return transcript
    }
}

import ClaudeCode
import Foundation
import HostSystem

/// The earlier part of a transcript. Claude Code deleted the file while a process had it open, and that process began
/// a new one under the same name. ILS's copy was set aside as `NAME.jsonl.TIME.old`, and now gets an id of its own.
struct DisplacedTranscript: Sendable {
    /// Where it was set aside.
    let path: String
    /// The id of the transcript that goes on from it.
    let originalID: String
    let claudeID: String
    let modified: Int

    /// Nil for any other file. `name` is the path below `folder`.
    init?(_ name: String, in folder: String) {
        guard let match = name.wholeMatch(of: /(.+\.jsonl)\.(\d+)\.old/),
            let original = TranscriptName(String(match.1)),
            !original.isSubagent, let id = original.sessionID, let modified = Int(match.2)
        else { return nil }
        path = "\(folder)/\(name)"
        originalID = id
        claudeID = Identifier.derived(from: "displaced:" + name)
        self.modified = modified
    }

    /// Where it is read from, like any other kept transcript.
    var newPath: String { "\(Files.parent(of: path) ?? "")/\(claudeID).jsonl" }

    /// It blocks.
    func read() throws -> Transcript {
        var transcript = Transcript(path: path)
        try transcript.refresh()
        return transcript
    }
}

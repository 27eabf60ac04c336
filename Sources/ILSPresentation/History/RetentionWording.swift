import ILSShared

public enum TrashPhrase {
    public static let empty = "Empty the trash"
    public static let emptyEverywhere = "Also erase Claude Code’s files"

    public static func question(erasingClaudeFiles: Bool) -> String {
        erasingClaudeFiles
            ? "Erase these sessions from ILS and from Claude Code? Nothing can bring them back."
            : "Erase these sessions from ILS? There is no undo. Claude Code keeps its own transcripts until its clean-up."
    }
}

extension Erasure {
    public var summary: String { (["Erased \(Wording.count(erased, "session"))."] + kept).joined(separator: " ") }
}

extension Preferences {
    /// Nil once the user has chosen.
    package var keepingQuestion: String? {
        guard asksToKeep == true else { return nil }
        return
            "Claude Code deletes a session after 30 days without use. Keep them all? They take \(Wording.bytes(transcriptBytes ?? 0)) now."
    }
}

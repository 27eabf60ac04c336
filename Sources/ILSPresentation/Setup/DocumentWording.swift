import ILSShared

extension SetupDocument.Kind {
    public var title: String { self == .subagent ? "Subagents" : "Memory" }

    public var emptyNote: EmptyNote {
        self == .subagent
            ? EmptyNote(
                title: "No subagents yet", advice: "A subagent has its own prompt, and Claude hands work to it.")
            : EmptyNote(title: "No memory files", advice: "Choose a project to see what Claude has saved about it.")
    }
}

extension SetupDocument {
    public var deletionQuestion: String { "Delete \(name)? You can undo this in the history." }
}

extension Phrase {
    public static let newSubagent = "New subagent"
    public static let subagentDescription = "Say when Claude should hand work to it."
}

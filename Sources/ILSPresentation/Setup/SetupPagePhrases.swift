import ILSShared

extension Phrase {
    public static let editConflict =
        "The file has changed since you opened it, so nothing was saved. This is what it says now."
    public static let draftRestored = "Your unsaved changes are back."
    public static let mcpPasteName = "Needed only if the JSON gives none."
    public static let skillDescription = "Claude reads this to decide when to use the skill."
    public static let instructionsPurpose = "Claude reads this at the start of every session."
}

extension EmptyNote {
    public static let noProjectChosen = EmptyNote(
        title: "This scope needs a project", advice: "A folder can be chosen here once it has a session.")
    public static let gitHubPrompt = EmptyNote(
        title: "Find skills on GitHub", advice: "Type a few words, or a repository as owner/name.")
    public static let valuesInForce = EmptyNote(title: "Nothing is set", advice: "Claude Code uses its defaults.")
}

extension ServerStatus {
    public var aboutFacts: [(label: String, value: String)] {
        let login = loggedIn.map { $0 ? "Logged in" : "Not logged in" } ?? "Unknown"
        let folders = [("Claude’s files", configPaths["claude"]), ("ILS’s files", configPaths["ils"])]
        return [
            ("Server", name), ("ILS", version), ("Claude Code", claudeVersion ?? "Not available"), ("Login", login),
        ] + folders.compactMap { label, path in path.map { (label, $0) } }
    }
}

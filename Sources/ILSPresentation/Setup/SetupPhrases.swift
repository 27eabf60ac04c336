extension Phrase {
    public static let unsavedChanges = "You have changes that are not saved. Leave without them?"
    public static let maskedSecrets = "Secrets read `***`. Leave that as it is to keep the real value."
    public static let quickSettings = "These edit the JSON text. Nothing applies until you save."
    public static let skillCaution = "A skill can have Claude run its scripts. Install only what you trust."
    public static let officialMarketplace = "Add Anthropic’s official marketplace"
    public static let mcpPaste = "Paste the JSON from the server’s instructions."
    public static let mcpArguments = "One on each line."
    public static let mcpVariables = "One `NAME=value` on each line."
    public static let mcpHeaders = "One `Name: value` on each line."
    public static let mcpTiming = "Chats that are running keep their servers until they next start."
    public static let gitHubToken = "It needs no permissions, stays on the server, and is never shown again."
    public static let editConflict =
        "The file has changed since you opened it, so nothing was saved. This is what it says now."
    package static let uncheckedUntilTrusted = "Not checked, since this folder is not trusted."
    public static let showSecrets = "Show secrets"
    public static let hideSecrets = "Hide secrets"
    public static let checkAllServers = "Check all"
    public static let notInForce = "Not in effect"
    public static let undoOverwrites = "This was edited again later. Undoing it would overwrite those edits, like this:"
    public static let undoAnyway = "Undo anyway"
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
    public static let effectiveSettings = EmptyNote(title: "Nothing is set", advice: "Claude Code uses its defaults.")
    public static let gitHubSkills = EmptyNote(title: "Nothing found on GitHub", advice: "Try other or fewer words.")
    public static let mcpServers = EmptyNote(
        title: "No MCP servers in this scope", advice: "Add one from the registry, by its command, or by pasting JSON.")
    public static let mcpRegistry = EmptyNote(title: "Nothing found", advice: "The registry searches names only.")
    public static let plugins = EmptyNote(title: "No plugins yet", advice: "Find some in the marketplaces.")
    public static let permissionRules = EmptyNote(
        title: "No permission rules", advice: "When you tell Claude not to ask again, the rule appears here.")
    public static let configHistory = EmptyNote(
        title: "No changes yet", advice: "Changes to skills, MCP servers, plugins and settings appear here, with undo.")

    public static func skills(isSearch: Bool) -> EmptyNote {
        isSearch
            ? EmptyNote(title: "Nothing found", advice: "No skill has this in its name or description.")
            : EmptyNote(title: "No skills yet", advice: "Search GitHub to install one.")
    }

    public static func pluginOffers(hasMarketplaces: Bool) -> EmptyNote {
        hasMarketplaces
            ? EmptyNote(title: "Nothing found", advice: "Try other words, or another category.")
            : EmptyNote(title: "No marketplaces yet", advice: "Add the official one, or any git repository.")
    }
}

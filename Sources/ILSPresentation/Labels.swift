// The names of controls and sections that both apps have.

// MARK: Chat

extension Phrase {
    public static let afterApproval = "After approval"
    public static let anotherAnswer = "Another answer"
    public static let conversationImage = "An image in the conversation"
    public static let attach = "Attach photos or files"
    public static let composerPrompt = "Message Claude"
    public static let jumpToEnd = "Jump to the end"
    public static let showEarlier = "Show earlier"
    public static let wholeText = "Show all of the text"
    public static let showLater = "Show later"
    public static let expandSteps = "Expand all steps"
    public static let copyAsMarkdown = "Copy as Markdown"
    public static let forkFromHere = "Fork from here"
    public static let removeFromHereAction = "Remove from here on"
    public static let rewindAction = "Rewind files…"
    public static let commitMessage = "Commit message"
    public static let trustFolder = "Trust this folder"
}

// MARK: Sessions and projects

extension Phrase {
    public static let sessionActions = "Session actions"
    public static let openInTerminal = "Open in ILS terminal"
    public static let renameTitle = "Rename this session"
    public static let rename = "Without a name, it is called after its first message."
    public static let forkTitle = "Fork this session"
    public static let createFork = "Create fork"
    public static let releasedTitle = "Continue in your terminal"
    public static let sessionFilterPrompt = "Title, folder or branch"
    public static let searchMessagesInstead = "Search inside messages instead"
    public static let projectFilterPrompt = "Filter by name or path"
    public static let searchInProject = "Search in this project"
    public static let noProject = "No project"
    public static let readOnlyMark = "Read-only"
    public static let newSession = "New session"
    public static let newSessionHere = "New session here"
    public static let moreOptions = "More options"
    public static let budget = "Budget in USD"
    public static let noLimit = "No limit"
    public static let systemPromptTitle = "System prompt"
    public static let recentFolders = "Recently used"
    public static let parentFolder = "Up one level"
    public static let moreFolders = "There are more. Type the path to reach them."
    public static let showMore = "Show more"
    public static let groupBy = "Group by"
}

// MARK: Home and the set-up

extension Phrase {
    public static let quickActions = "Quick actions"
    public static let recentSessions = "Recent sessions"
    public static let recentChanges = "Recent activity"
    public static let newSkill = "New skill"
    public static let editSkill = "Edit SKILL.md"
    public static let managePlugin = "Manage its plugin"
    public static let searchGitHub = "Search GitHub"
    public static let gitHubFinds = "Discovered from GitHub"
    public static let lookInRepository = "Look inside this repository"
    public static let gitHubTokenTitle = "GitHub token"
    public static let forgetToken = "Forget the token"
    public static let addMarketplace = "Add a marketplace"
    public static let unusableListing = "It comes in no form that ILS can set up."
    public static let quickSettingsTitle = "Quick settings"
    public static let extendedThinking = "Extended thinking"
    public static let coAuthor = "Co-authored by Claude"
    public static let overwrite = "Save mine over it"
    public static let effectiveSettings = "Effective settings"
}

// MARK: The host, remote access and alerts

extension Phrase {
    public static let removeAddress = "Remove the address"
    public static let remoteAccess = "Remote access"
    public static let publicAddress = "Public address"
    public static let copyLink = "Copy link"
    public static let pairHere = "Pair a device here"
    public static let listenOnTailscale = "Listen on Tailscale"
    public static let stopTunnel = "Stop the tunnel"
    public static let qrCode = "QR code"
    public static let sortBy = "Sort by"
}

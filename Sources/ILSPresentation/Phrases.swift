import ILSShared

/// Sentences that both apps show. Commands are enclosed in backticks.
public enum Phrase {
    public static let pairing =
        "Connect to the Claude Code on your machine. This device will be able to run commands there."
    public static let pairingCode = "To get one, run `ils pair` on that machine."
    public static let devices = "Each of these can run commands on this machine. To add one, run `ils pair` there."
    public static let failureTitle = "That did not work"
    public static let offline = "Not connected. This will catch up when the server answers again."
    public static let untrusted =
        "Claude Code does not run in this folder until you trust it, so its files are not checked."
    public static let fork =
        "The fork remembers everything so far, and works in the same folder. This session stays as it is."
    public static let deleted = "The session is in the trash."
    public static let welcome = "What should Claude do?"
    public static let alwaysAllow = "Yes, and don’t ask again"
    public static let denyReason = "Reason to deny (optional)"
    public static let released = "To continue in your terminal, run this. Whatever happens there shows up here too."
    public static let keepAll = "Keep all sessions"
    public static let keepAllHint = "Also those from terminals. Their disk space is then never given back."
    public static let keeping = """
        Claude Code deletes a transcript after 30 days without use. ILS keeps those of sessions that you started, \
        continued or pinned here, so that they stay readable and can be continued.
        """
    public static let searchPrompt = "Search all messages"
    public static let wholeOutput = "Show all of it"
    public static let subagentSteps = "Show the subagent’s steps"
    public static let attachmentLimit = "A message takes up to 10 attachments, of 22 MB together."
    public static let worktree = "Work in a git worktree"
    public static let worktreeHint =
        "A checkout and a branch of its own, so that your folder stays as it is."
    public static let removeFromHere =
        "Remove this and all that follows? Claude forgets it too. Its edits stay, unless you rewind the files first."
    public static let retryFromHere =
        "Remove this turn and all that follows, and ask again? Its edits stay, unless you rewind the files first."
    public static let stopFirst = "To retry, rewind or remove, stop Claude first."
    public static let takeBack = "Take back"
    public static let fastMode = "Fast mode"
    public static let fastModeHint = "The same model answers faster, at a higher price."
    public static let continuesAfterLimit = "Continue after a usage limit"
    public static let continuesAfterLimitHint = "Goes on by itself when the limit resets."
    public static let stepLimit = "Step limit"
    public static let systemPrompt = "Added to Claude Code’s own instructions."

    /// `others` are all paired devices.
    public static func revoke(_ device: Device, among others: [Device]) -> String {
        let invited = others.filter { $0.invitedBy == device.id && $0.isCurrent != true && device.isCurrent != true }
        let names =
            invited.isEmpty ? "" : " The devices that it paired go too: \(invited.map(\.name).joined(separator: ", "))."
        return
            "Revoke \(device.title)? Its terminals and alerts end, and it will need a new code to connect again.\(names)"
    }
}

import ILSShared

extension TrustedFolder.Extent {
    public var explanation: String {
        switch self {
        case .repository: "This covers the whole git repository, with its subfolders and worktrees."
        case .subfolders: "This covers the folder and its subfolders, apart from git repositories among them."
        default: "This covers the folder itself, and nothing below it."
        }
    }
}

extension TrustQuestion {
    public var title: String { "Trust the folder “\(Wording.revealed(Folder(path: path).name))”?" }
    public var shownPath: String { Wording.revealed(path) }

    public var explanation: String {
        "A folder’s settings can make Claude Code and git run programs without asking, now or later. \(extent.explanation)"
    }

    /// The heading above `lines`.
    public var listTitle: String {
        runs.isEmpty ? "This one has no such settings at the moment." : "This one runs or allows:"
    }
    public var lines: [String] { runs.map(Wording.revealed) }

    /// The whole question as one string, for a dialog that takes only text.
    public var text: String {
        (["Trust \(shownPath)?", "", explanation, "", listTitle] + lines.map { "• \($0)" }).joined(separator: "\n")
    }
}

extension Phrase {
    public static let trustedFolders = "Trusted folders"
    public static let trustAndSend = "Trust and send"
    public static let endTrust = "End trust"
    public static let trustedFoldersHint =
        "ILS starts Claude Code and git only in these. The list is shared with Claude Code in your terminal."

    public static func endTrust(in path: String) -> String {
        "End the trust in \(Wording.revealed(path))? Whatever Claude is doing there for ILS is stopped."
    }
}

extension EmptyNote {
    public static let trustedFolders = EmptyNote(
        title: "No trusted folders", advice: "ILS asks when you start a session in a folder.")
}

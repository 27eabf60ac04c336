import ILSShared

public enum LoginPhrase {
    public static let logIn = "Log in"
    public static let openPage = "Open the login page"
    public static let pasteLabel = "The address at which the login ended"
    public static let finish = "Finish the login"
    public static let claudeTitle = "Log in to Claude Code"
    public static let claudeHint =
        "This is Claude Code’s own login. Open its link, then paste the code that the page shows. ILS keeps none of it."
}

extension MCPLogin {
    public var advice: String {
        returnsToILS
            ? "The provider sends you back here. If it ends on a page that does not load, paste that page’s address."
            : "The login ends on a `localhost` page that does not load. Copy that page’s address, and paste it here."
    }
}

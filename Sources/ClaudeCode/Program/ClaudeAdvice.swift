/// What to tell a user whose Claude Code does not work yet.
package enum ClaudeAdvice {
    package static let logIn = "Log in from Settings, or run `claude auth login` on the server."

    package static let notLoggedIn = "Claude Code is not logged in. \(logIn)"

    package static let transcriptIsGone =
        "This session’s transcript is gone. It is neither in Claude Code’s folder nor among those that ILS keeps."

    package static func notFound(override: String?) -> String {
        if let override {
            return "ILS_CLAUDE is set to \(override), but there is no program to run there. Correct it or unset it."
        }
        return "Claude Code was not found on the server. Install it (https://code.claude.com/docs/en/setup), "
            + "or set ILS_CLAUDE to its path."
    }
}

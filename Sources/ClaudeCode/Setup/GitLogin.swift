import Foundation

/// The user and password that a marketplace's address came with. They reach git through a credential helper, since
/// other users can read a command line, and Claude Code would write the address into its files.
package struct GitLogin: Codable, Sendable {
    private let site: String
    private let user: String
    private let password: String

    /// The address without them. The login is nil if the address has none, or is not one for HTTP.
    package static func split(_ address: String) -> (address: String, login: GitLogin?) {
        // Passwords are pasted as they are, so one may hold a slash or an @.
        guard
            let match = address.wholeMatch(
                of: /(?i)(https?:\/\/)([^\/]*?(?::[^\/]*[^\/0-9][^\/]*.*|:[^\/]*)?)@([^\/@]+)(.*)/)
        else { return (address, nil) }
        let parts = match.2.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false).map {
            $0.removingPercentEncoding ?? String($0)
        }
        let site = String(match.1 + match.3)
        return (site + match.4, GitLogin(site: site, user: parts[0], password: parts.dropFirst().first ?? ""))
    }

    /// The variables that make git use this login for its site, after the settings that `inherited` already has.
    func variables(adding inherited: [String: String]) -> [String: String] {
        let count = inherited["GIT_CONFIG_COUNT"].flatMap(Int.init) ?? 0
        let helper = #"!f() { printf 'username=%s\npassword=%s\n' "$MARKETPLACE_USER" "$MARKETPLACE_PASSWORD"; }; f"#
        return [
            "GIT_CONFIG_COUNT": "\(count + 1)", "GIT_CONFIG_KEY_\(count)": "credential.\(site).helper",
            "GIT_CONFIG_VALUE_\(count)": helper, "MARKETPLACE_USER": user, "MARKETPLACE_PASSWORD": password,
        ]
    }
}

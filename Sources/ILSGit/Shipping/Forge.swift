import Foundation

/// A repository on a site such as GitHub, GitLab or Gitea, as a remote's address names it.
struct Forge: Equatable, Sendable {
    let host: String
    /// Such as `owner/name`.
    let path: String
    /// Its web page.
    let address: String

    /// Nil for a remote that is a folder.
    init?(remote: String) {
        let shorthand = remote.contains("://") ? nil : remote.wholeMatch(of: /(?:[^@\/:]+@)?([^@\/:]+):\/?(.+)/)
        guard let url = URLComponents(string: shorthand.map { "ssh://\($0.1)/\($0.2)" } ?? remote),
            let name = url.host, !name.isEmpty
        else { return nil }
        let names = url.percentEncodedPath.split(separator: "/").joined(separator: "/")
        guard names.contains("/") else { return nil }
        host = name == "ssh.github.com" ? "github.com" : name.lowercased()
        path = names.hasSuffix(".git") ? String(names.dropLast(4)) : names
        let isWeb = ["http", "https"].contains(url.scheme)
        address =
            (isWeb ? "\(url.scheme ?? "")://\(host)\(url.port.map { ":\($0)" } ?? "")" : "https://\(host)") + "/\(path)"
    }

    var owner: String { String(path.prefix { $0 != "/" }) }

    /// The page that opens a pull request for a branch. `target` is the repository that this one is a fork of, or itself.
    func linkForPullRequest(from branch: String, into base: String, of target: Forge) -> String {
        let (from, into) = (Self.encoded(branch), Self.encoded(base))
        if host.contains("gitlab") {
            return
                "\(address)/-/merge_requests/new?merge_request%5Bsource_branch%5D=\(from)&merge_request%5Btarget_branch%5D=\(into)"
        }
        if host == "bitbucket.org" { return "\(address)/pull-requests/new?source=\(from)&dest=\(into)" }
        return "\(target.address)/compare/\(into)...\(target == self ? "" : owner + ":")\(from)?expand=1"
    }

    static func encoded(_ name: String) -> String {
        let plain = CharacterSet(charactersIn: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./")
        return name.addingPercentEncoding(withAllowedCharacters: plain) ?? ""
    }
}

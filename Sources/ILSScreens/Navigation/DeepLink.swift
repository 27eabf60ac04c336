import Foundation

/// An `ils://` link. None of them changes anything without a tap.
enum DeepLink: Equatable {
    case pair(address: URL?, code: String)
    case destination(Navigation.Destination)
    case newSession
    case trash
    case devices
    case chat(sessionID: String)
    case sessionInfo(sessionID: String)

    init?(_ url: URL) {
        guard let parts = URLComponents(url: url, resolvingAgainstBaseURL: false), parts.scheme?.lowercased() == "ils"
        else {
            return nil
        }
        let words = ([parts.host ?? ""] + parts.path.split(separator: "/").map(String.init)).map { $0.lowercased() }
        let id = words.dropFirst().first.flatMap { UUID(uuidString: $0) == nil ? nil : $0 }
        switch (words.map { $0 == id ? ":id" : $0 }.joined(separator: "/"), id) {
        case ("pair", _):
            let address = parts.queryItems?.first { $0.name == "address" }?.value
            self = .pair(address: address.flatMap(ServerAddress.init)?.url, code: parts.fragment ?? "")
        case ("home", _), ("", _): self = .destination(.home)
        case ("sessions", _): self = .destination(.sessions)
        case ("settings", _): self = .destination(.settings)
        case ("sessions/new", _): self = .newSession
        case ("trash", _): self = .trash
        case ("devices", _): self = .devices
        case ("sessions/:id", let id?): self = .chat(sessionID: id)
        case ("sessions/:id/info", let id?): self = .sessionInfo(sessionID: id)
        default: return nil
        }
    }
}

/// Which links in a reply may be opened. The model's text is untrusted, and other schemes start other apps.
public enum ReplyLink {
    public static func isSafe(_ url: URL) -> Bool { ["https", "http", "mailto"].contains(url.scheme?.lowercased()) }
}

import Cryptography

/// A part of a page that the server keeps up to date: a list of fragments, each with a key of its own.
struct Region: Sendable {
    let name: String
    let fragments: [Fragment]

    init(_ name: String, _ fragments: [Fragment]) {
        self.name = name
        self.fragments = fragments
    }

    init(_ name: String, @HTMLBuilder content: () -> HTML) { self.init(name, [Fragment("all", content())]) }

    var html: HTML {
        Tag.div(.data("region", name)) {
            for fragment in fragments {
                Tag.div(.data("key", fragment.key), .data("hash", fragment.hash)) { fragment.html }
            }
        }
    }
}

struct Fragment: Sendable {
    let key: String
    let html: HTML
    /// Lets a page that reconnects say what it has, so that only the rest is sent.
    let hash: String

    init(_ key: String, _ html: HTML) {
        self.key = key
        self.html = html
        hash = Digest.sha256(html.source.utf8).prefix(8).hex
    }
}

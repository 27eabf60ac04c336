/// Detects the language of unlabelled code, using only unambiguous signs. A highlighter's own guessing would also
/// colour logs and folder listings.
enum Syntax {
    private static let openings: KeyValuePairs = [
        "diff --git ": "diff", "--- a/": "diff", "@@ -": "diff", "<?xml ": "xml", "<?php": "php",
        "<!doctype html": "html", "#include <": "cpp",
    ]
    private static let interpreters: KeyValuePairs = [
        "python": "python", "node": "javascript", "ruby": "ruby", "perl": "perl", "bash": "bash", "zsh": "bash",
        "/sh": "bash", " sh": "bash",
    ]

    static func of(_ code: String) -> String? {
        let start = String(decoding: code.utf8.prefix(100), as: UTF8.self).lowercased()
        if start.hasPrefix("#!") {
            let line = start.prefix { $0 != "\n" }
            return interpreters.first { line.contains($0.key) }?.value
        }
        return openings.first { start.hasPrefix($0.key) }?.value ?? (startsAsJSON(start) ? "json" : nil)
    }

    private static func startsAsJSON(_ start: String) -> Bool {
        let parts = start.filter { !$0.isWhitespace }.split(separator: "\"", maxSplits: 2)
        return parts.count == 3 && ["{", "[{"].contains(parts[0]) && parts[2].hasPrefix(":")
    }
}

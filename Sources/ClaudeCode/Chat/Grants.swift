import ILSShared

/// Approvals that last for a session. The CLI forgets them when its process ends, so they are sent to each new process.
package struct Grants: Codable, Equatable, Sendable {
    /// Spelled as in a settings file.
    private(set) var rules: [String]
    package private(set) var folders: [String]

    package init(rules: [String] = [], folders: [String] = []) {
        self.rules = rules
        self.folders = folders
    }

    package mutating func add(_ other: Grants) {
        rules += other.rules.filter { !rules.contains($0) }
        folders += other.folders.filter { !folders.contains($0) }
    }

    /// The rule for a tool, such as `Bash(ls)`.
    static func rule(for tool: String, content: String) -> String { "\(tool)(\(escaping(#"\()"#, in: content)))" }

    static func escaping(_ special: String, in text: String) -> String {
        text.unicodeScalars.map { special.unicodeScalars.contains($0) ? "\\\($0)" : "\($0)" }.joined()
    }
}

import ILSShared

/// A message names its attached files in its last lines, in the form that makes Claude Code read them.
package struct AttachedFiles {
    /// What the user typed.
    package let text: String
    package let names: [String]

    package init(in message: String) {
        var (rest, names) = (message[...], [String]())
        while rest.hasSuffix("\""),
            case let line = rest[(rest.lastIndex(of: "\n").map(rest.index(after:)) ?? rest.startIndex)...],
            let match = line.wholeMatch(of: /@"\/.*\/attachments\/[0-9a-f-]{36}\/\d+\/([^\/]+)"/)
        {
            names.insert(String(match.1), at: 0)
            rest = rest[..<line.startIndex].dropLast()
        }
        (text, self.names) = (String(rest), names)
    }

    package static func naming(_ paths: [String], after prompt: String) -> String {
        ((prompt.allSatisfy(\.isWhitespace) ? [] : [prompt]) + paths.map { "@\"\($0)\"" }).joined(separator: "\n")
    }
}

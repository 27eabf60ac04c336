/// The versions of Claude Code that ILS works with.
package enum ClaudeVersion {
    /// The oldest that has every flag, command and control request that ILS uses.
    package static let minimum = "2.1.309"

    /// What to tell the user if this version is older than that, and otherwise nil.
    package static func problem(with version: String) -> String? {
        guard numbers(in: version).lexicographicallyPrecedes(numbers(in: minimum)) else { return nil }
        return "Claude Code \(version) is too old. ILS needs \(minimum) or later. Run `claude update` on the server."
    }

    static func numbers(in version: String) -> [Int] { version.split { !$0.isNumber }.compactMap { Int($0) } }
}

/// Finds Claude Code on another host, with a script that runs there.
package struct RemoteInstallation {
    /// Each line of its output has a label, since a shell profile may print anything.
    package static let script = """
        PATH="$PATH:$HOME/.local/bin:$HOME/.claude/local:$HOME/.npm-global/bin:/opt/homebrew/bin:/usr/local/bin"
        echo "ils-folder=${CLAUDE_CONFIG_DIR:-$HOME/.claude}"
        version=$(claude --version </dev/null 2>/dev/null) && echo "ils-version=$version"
        exit

        """

    /// Nil if Claude Code is not installed there.
    package let version: String?
    package let configPaths: [String: String]

    package init(scriptOutput: String) {
        let lines = scriptOutput.split(whereSeparator: \.isNewline)
        let answer = { (label: String) in
            lines.last { $0.hasPrefix(label) }.map { String($0.dropFirst(label.count).prefix(1000)) }
        }
        version = answer("ils-version=")?.split(separator: " ").first.map(String.init)
        configPaths = answer("ils-folder=").map { ["claude": $0, "settings": "\($0)/settings.json"] } ?? [:]
    }
}

import ILSSSH

/// Command lines for a host whose shell may be any of sh, bash, zsh, fish and tcsh, and may print anything as it starts.
enum RemoteShell {
    /// Adds the usual install folders to the minimal `PATH` of an SSH command.
    static let extendPath = #"PATH="$PATH:$HOME/.local/bin:$HOME/bin:/opt/homebrew/bin:/usr/local/bin""#
    /// Defines `say NAME VALUE`, which prints a marked line that can be found among the shell's other output.
    private static let say = #"say() { printf "\n%s\n" "ILS:$1=$2"; }"#

    /// Undoes `escapingLineBreaks` in each argument. The dot keeps line breaks at the end.
    private static let unescape =
        #"for word in "$@"; do shift; word=$(printf "%b." "$word"); set -- "$@" "${word%.}"; done"#

    /// Quotes a line as one shell word. Inside single quotes, fish still interprets `\` and tcsh still interprets `!`.
    static func quote(_ word: String) -> String {
        let inside = word.unicodeScalars.map { #"'\!"#.unicodeScalars.contains($0) ? "'\\\($0)'" : String($0) }
        return "'\(inside.joined())'"
    }

    /// Has `sh` run the statements. The command is one line whatever the arguments hold: at a line break tcsh ends a
    /// quote, and runs what follows.
    static func command(_ statements: [String], arguments: [String] = []) -> String {
        let hasLineBreak = arguments.contains { $0.utf8.contains(0x0A) }
        let script = ((hasLineBreak ? [unescape] : []) + statements).joined(separator: "; ")
        let words = [script, "sh"] + (hasLineBreak ? arguments.map(escapingLineBreaks) : arguments)
        return "exec /bin/sh -c " + words.map(quote).joined(separator: " ")
    }

    private static func escapingLineBreaks(in text: String) -> String {
        text.unicodeScalars.map { $0 == "\n" ? #"\n"# : $0 == "\\" ? #"\\"# : String($0) }.joined()
    }

    /// Runs the statements and collects what they `say`. Returns nil if they did not finish.
    ///
    /// With `asInTheTerminal` they get the same environment as the user's terminal, if the shell's start-up files allow it.
    static func ask(
        _ statements: [String], arguments: [String] = [], asInTheTerminal: Bool = false, on connection: SSHConnection
    ) async throws -> [String: String]? {
        let plain = command([say, extendPath] + statements + ["say end yes"], arguments: arguments)
        let atTheDesk = command([#"exec "${SHELL:-/bin/sh}" -l -i -c "$1""#], arguments: [plain])
        if asInTheTerminal {
            do {
                let output = try await connection.run(atTheDesk, timeout: .seconds(30)).text
                if let answers = answers(in: output) { return answers }
            } catch SSHError.timedOut where connection.isOpen {}
        }
        return answers(in: try await connection.run(plain, timeout: .seconds(30)).text)
    }

    private static func answers(in output: String) -> [String: String]? {
        var answers: [String: String] = [:]
        for line in output.split(whereSeparator: \.isNewline) {
            if let match = line.wholeMatch(of: /ILS:(\w+)=(.+)/) { answers[String(match.1)] = String(match.2) }
        }
        return answers["end"] == nil ? nil : answers
    }
}

import Foundation

/// Masks a value based on its location, such as its key path. Secrets have too many formats to list, so in the
/// locations that hold them, only what is known to be harmless is shown.
package enum SecretPlaces {
    private static let mask = SecretText.mask
    /// Every value inside these is hidden.
    private static let hiddenContainers = ["env", "headers", "pluginConfigs"]
    private static let commandKeySuffixes = ["command", "helper", "refresh", "export"]
    private static let programsWithSubcommands: Set<Substring> = [
        "git", "gh", "npm", "pnpm", "yarn", "bun", "cargo", "go", "docker", "make", "swift", "uv", "pip", "kubectl",
    ]
    private static let harmlessPathParts: Set<Substring> = ["mcp", "sse", "api", "v1", "v2"]
    // A literal is compiled each time it is reached, which takes seconds over thousands of rules. Matching changes nothing.
    private nonisolated(unsafe) static let shellRule = /(?s)(Bash|PowerShell|Monitor)\((.+?)((?::\*| \*)?\)?)/
    private nonisolated(unsafe) static let programName = /[\w.\/~$\{\}"'*+-]+/

    /// `path` has the keys of the containers around a value, and `key` its own, unless it is in a list. `previous` is
    /// the element before it in that list.
    package static func masked(_ value: String, key: String?, in path: [String], after previous: String?) -> String {
        guard !value.isEmpty, !SecretText.isReference(value), key != "$schema" else { return value }
        if path.contains(where: hiddenContainers.contains) { return mask }
        guard let key else {
            if path.last == "args" { return masked(argument: value, after: previous) }
            return ["allow", "ask", "deny"].contains(path.last) ? masked(rule: value) : masked(text: value)
        }
        // The keys of `skillOverrides` are skill names, so they say nothing about whether a value is secret.
        guard path.last != "skillOverrides" else { return value }
        if commandKeySuffixes.contains(where: key.lowercased().hasSuffix) { return masked(command: value) }
        return SecretText.isSecretName(key) ? mask : key == "url" ? masked(address: value) : masked(text: value)
    }

    /// Masks the command in a permission rule, except for the program, a well-known program's
    /// subcommand and a trailing wildcard.
    package static func masked(rule: String) -> String {
        guard let match = rule.wholeMatch(of: shellRule) else {
            return masked(text: rule)
        }
        return "\(match.1)(\(masked(command: String(match.2)))\(match.3)"
    }

    /// Hides every value of a `.env` file, and whatever else is not a name, since that may be the rest of a value.
    package static func masked(dotenv text: String) -> String {
        var openQuote: Character?
        return text.components(separatedBy: "\n").map { line in
            if let quote = openQuote {
                if line.contains(quote) { openQuote = nil }
                return mask
            }
            guard
                let match = line.wholeMatch(
                    of: /(\s*(?:#\s*)?(?:export\s+)?[A-Za-z_][A-Za-z0-9_.]{0,59}\s*=\s*)([^=].*)?/)
            else {
                return line.allSatisfy(\.isWhitespace) ? line : (line.hasPrefix("#") ? "# " : "") + mask
            }
            guard let value = match.2 else { return line }
            if let quote = value.first, "\"'`".contains(quote), !value.dropFirst().contains(quote) { openQuote = quote }
            return match.1 + mask
        }.joined(separator: "\n")
    }

    private static func masked(command: String) -> String {
        let words = command.split(whereSeparator: \.isWhitespace)
        guard let program = words.first else { return command }
        guard program.wholeMatch(of: programName) != nil else { return mask }
        var shown = 1
        if programsWithSubcommands.contains(program) {
            let limit = words.dropFirst().first == "run" ? 2 : 1
            shown += words.dropFirst().prefix(limit).prefix { $0.wholeMatch(of: /[a-z][a-z:-]{0,19}/) != nil }.count
        }
        let start = words.prefix(shown).joined(separator: " ")
        return shown >= words.count ? SecretText.masked(command) : "\(SecretText.masked(start)) \(mask)"
    }

    /// The names of options are shown, and the package that `npx` is told to run.
    private static func masked(argument: String, after previous: String?) -> String {
        if let option = argument.wholeMatch(of: /(?s)(-[A-Za-z]|--[a-z][a-z-]{0,39})(=.*)?/) {
            return option.1 + (option.2 == nil ? "" : "=" + mask)
        }
        let isPackage = argument.wholeMatch(of: /(@[a-z0-9-]+\/)?[a-z][a-z0-9.-]*(@[a-z0-9.]+)?/) != nil
        return isPackage && (previous == "-y" || (previous == nil && argument.hasPrefix("@"))) ? argument : mask
    }

    private static func masked(text: String) -> String {
        guard text.contains("://") else { return SecretText.masked(text) }
        let words = text.components(separatedBy: " ").map { $0.contains("://") ? masked(address: $0) : $0 }
        return SecretText.masked(words.joined(separator: " "))
    }

    /// The scheme and the host are shown. A password may hold a slash, so with an @ anywhere, no host is known for sure.
    private static func masked(address: String) -> String {
        guard let parts = address.wholeMatch(of: /(?s)([^:\s]*:\/\/)([^\/?#]*)(.*)/) else { return mask }
        guard !address.contains("@") else { return parts.1 + mask }
        let isHarmless = parts.3.split(separator: "/").allSatisfy(harmlessPathParts.contains)
        return isHarmless ? address : "\(parts.1)\(parts.2)/\(mask)"
    }
}

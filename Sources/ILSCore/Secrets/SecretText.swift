import Foundation

/// Finds the secrets in prose, such as an error or a CLAUDE.md, by how they look. Where secrets are expected,
/// `SecretPlaces` hides them whatever they look like.
package enum SecretText {
    package static let mask = "***"

    private static let secretWords = ["key", "token", "secret", "passw", "credential", "cookie", "header"]
    private static let secretParts: Set<Substring> = ["auth", "authorization", "pat", "pass", "pwd", "sig", "dsn"]
    private static let tokenPrefixes = ["sk-", "sk_", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xox", "AKIA"]
    /// The authentication schemes that can come between `Authorization:` and its secret.
    private static let schemes = ["bearer", "basic", "token"]
    private static let quotes = CharacterSet(charactersIn: "\"'`()")

    static func isSecretName(_ name: some StringProtocol) -> Bool {
        let name = name.lowercased()
        // These are not secrets: `apiKeyHelper` names a program, and `MAX_THINKING_TOKENS` is a count.
        guard !name.hasSuffix("helper"), !name.hasSuffix("_tokens") else { return false }
        return secretWords.contains { name.contains($0) }
            || name.split { !$0.isLetter }.contains(where: secretParts.contains)
    }

    /// Whether the value is a variable reference such as `${NAME}`, which is not itself a secret.
    static func isReference(_ value: String) -> Bool {
        let word = value.hasPrefix("Bearer ") ? value.dropFirst(7) : value[...]
        return word.hasPrefix("${") && word.hasSuffix("}") && !word.contains(":-")
    }

    /// Whether this word, such as `--token` or `Bearer`, says that the next one is a secret.
    private static func announcesSecret(_ word: String) -> Bool {
        if word.hasSuffix("Bearer") || word == "Basic" || word.hasSuffix(":Basic") { return true }
        let isOption = word.hasPrefix("--") && !word.contains("=") && !word.contains(" ") && word != "--header"
        return (isOption || word.hasSuffix(":")) && isSecretName(word)
    }

    /// Keeps the number of lines.
    package static func masked(_ text: String) -> String {
        text.components(separatedBy: "\n").map { maskedWords(maskedMembers($0)) }.joined(separator: "\n")
    }

    /// JSON inside a text, as in `--config {"apiKey":"…"}`.
    private static func maskedMembers(_ line: String) -> String {
        var parts = line.components(separatedBy: "\"")
        for index in parts.indices.dropFirst(3)
        where parts[index - 1].filter({ $0 != " " && $0 != "\\" }) == ":" && isSecretName(parts[index - 2]) {
            if !parts[index].isEmpty, !parts[index].hasPrefix("$") { parts[index] = mask }
        }
        return parts.joined(separator: "\"")
    }

    private static func maskedWords(_ line: String) -> String {
        var isAnnounced = false
        return line.components(separatedBy: " ").map { word in
            let core = word.trimmingCharacters(in: quotes)
            guard !word.isEmpty else { return word }
            let announces = announcesSecret(core) || (isAnnounced && schemes.contains(core.lowercased()))
            defer { isAnnounced = announces }
            guard !core.isEmpty, !core.hasPrefix("$"), !core.hasPrefix(mask + "\""), !announces else { return word }
            let isSecret = (isAnnounced && !core.hasPrefix("-")) || looksLikeToken(core)
            return word.replacingOccurrences(of: core, with: isSecret ? mask : maskedParts(core))
        }.joined(separator: " ")
    }

    private static func looksLikeToken(_ word: String) -> Bool {
        word.utf8.count >= 20 && tokenPrefixes.contains(where: word.hasPrefix)
    }

    private static func maskedParts(_ word: String) -> String {
        guard let question = word.firstIndex(of: "?"), word.contains("://") else {
            // A connection string has several fields, but a password may have a semicolon too.
            let fields = maskedAddress(maskedAssignment(maskedHeader(word))).components(separatedBy: ";")
            return fields.map(maskedAssignment).joined(separator: ";")
        }
        let fields = word[question...].dropFirst().components(separatedBy: "&").map(maskedAssignment)
        return maskedAddress(String(word[...question])) + fields.joined(separator: "&")
    }

    /// `X-Api-Key:…` without a space. Other names before a colon are images, commands and the like.
    private static func maskedHeader(_ word: String) -> String {
        guard let colon = word.firstIndex(of: ":") else { return word }
        let (name, value) = (word[..<colon].lowercased(), word[colon...].dropFirst())
        let isHeader = ["x-", "authorization", "api-key", "api_key", "apikey"].contains(where: name.hasPrefix)
        let isSecret = (isHeader && isSecretName(name)) || looksLikeToken(String(value))
        return isSecret && !value.isEmpty && !value.hasPrefix("$") ? word[...colon] + mask : word
    }

    private static func maskedAssignment(_ word: String) -> String {
        guard let sign = word.firstIndex(of: "=") else { return word }
        let value = word[sign...].dropFirst().trimmingCharacters(in: quotes)
        let isSecret = isSecretName(word[..<sign]) || looksLikeToken(value)
        return isSecret && !value.isEmpty && !value.hasPrefix("$") ? word[...sign] + mask : word
    }

    /// The password in `scheme://user:password@host`, and a token as the user or in the path.
    private static func maskedAddress(_ word: String) -> String {
        var parts = word.components(separatedBy: "/")
        guard parts.count > 2, parts[0].hasSuffix(":"), parts[1].isEmpty else { return word }
        if let at = parts[2].lastIndex(of: "@") {
            let user = String(parts[2][..<at].prefix { $0 != ":" })
            let shown = looksLikeToken(user) ? mask : user
            parts[2] = shown + (parts[2][..<at].contains(":") ? ":" + mask : "") + parts[2][at...]
        }
        return parts.map { looksLikeToken($0) ? mask : $0 }.joined(separator: "/")
    }
}

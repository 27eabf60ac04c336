import Foundation

/// Finds the secrets in commands, addresses and messages by how they look.
enum SecretText {
    static let mask = "***"

    private static let secretWords = ["key", "token", "secret", "passw", "credential", "cookie", "header"]
    private static let secretParts: Set<Substring> = ["auth", "authorization", "pat", "pass", "pwd", "sig", "dsn"]
    private static let tokenPrefixes = ["sk-", "sk_", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xox", "AKIA"]
    private static let quotes = CharacterSet(charactersIn: "\"'`()")

    static func isSecretName(_ name: some StringProtocol) -> Bool {
        let name = name.lowercased()
        // Such as `apiKeyHelper`, which names a program, and `MAX_THINKING_TOKENS`, which counts.
        guard !name.hasSuffix("helper"), !name.hasSuffix("_tokens") else { return false }
        return secretWords.contains { name.contains($0) }
            || name.split { !$0.isLetter }.contains(where: secretParts.contains)
    }

    /// `${NAME}` only says where the secret is.
    static func isReference(_ value: String) -> Bool {
        let word = value.hasPrefix("Bearer ") ? value.dropFirst(7) : value[...]
        return word.hasPrefix("${") && word.hasSuffix("}") && !word.contains(":-")
    }

    /// Whether this word, such as `--token` or `Bearer`, says that the next one is a secret.
    static func announcesSecret(_ word: String) -> Bool {
        if word == "Bearer" || word == "Basic" { return true }
        let isOption = word.hasPrefix("--") && !word.contains("=") && !word.contains(" ") && word != "--header"
        return (isOption || word.hasSuffix(":")) && isSecretName(word)
    }

    /// Keeps the number of lines.
    static func masked(_ text: String) -> String {
        text.components(separatedBy: "\n").map { line in
            let words = line.components(separatedBy: " ")
            return zip([""] + words, words).map(masked).joined(separator: " ")
        }.joined(separator: "\n")
    }

    private static func masked(after previous: String, _ word: String) -> String {
        let core = word.trimmingCharacters(in: quotes)
        guard !core.isEmpty, !core.hasPrefix("$"), !announcesSecret(core) else { return word }
        let isAnnounced = announcesSecret(previous.trimmingCharacters(in: quotes)) && !core.hasPrefix("-")
        return word.replacingOccurrences(of: core, with: isAnnounced || looksLikeToken(core) ? mask : maskedParts(core))
    }

    private static func looksLikeToken(_ word: String) -> Bool {
        word.utf8.count >= 20 && tokenPrefixes.contains(where: word.hasPrefix)
    }

    private static func maskedParts(_ word: String) -> String {
        guard let question = word.firstIndex(of: "?"), word.contains("://") else {
            return maskedAddress(maskedAssignment(word))
        }
        let fields = word[question...].dropFirst().components(separatedBy: "&").map(maskedAssignment)
        return maskedAddress(String(word[...question])) + fields.joined(separator: "&")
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

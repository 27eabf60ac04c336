import ClaudeCode

/// Tells which files hold secrets, by their names in any letter case or by how they start.
package enum SecretFiles {
    private static let secretNames: Set<String> = [".ils", ".gnupg", ".netrc", ".git-credentials", ".cloudflared"]
    private static let variableFiles: Set<String> = [
        ".dev.vars", ".profile", ".bashrc", ".bash_profile", ".zshrc", ".zshenv", ".zprofile", "config.fish", ".pgpass",
        ".my.cnf",
    ]

    /// Whether all of the file is secret.
    package static func hasSecretName(_ path: String) -> Bool {
        foldedNames(in: path).contains { secretNames.contains($0) || ClaudeHome.isCredentialName($0) }
    }

    /// Whether it is one of Claude Code's settings files, or a copy of one.
    package static func hasSettingsName(_ path: String) -> Bool {
        let names = foldedNames(in: path)
        // A second account is usually kept in a folder such as `.claude-work`.
        return names.last?.hasPrefix(".mcp.json") == true
            || (names.dropLast().last?.hasPrefix(".claude") == true && names.last?.contains("settings") == true)
    }

    /// Files that set variables, such as `.env.local`, `production.env` and `.zshrc`, and the histories of shells.
    package static func holdsVariables(_ path: String) -> Bool {
        let name = foldedNames(in: path).last ?? ""
        return name.hasPrefix(".env") || name.hasSuffix(".env") || name.hasSuffix("_history")
            || variableFiles.contains(name)
    }

    /// Templates such as `.env.example` are meant to be shared.
    package static func isUsuallyNotCommitted(_ path: String) -> Bool {
        let isTemplate = [".example", ".sample", ".template", ".dist"].contains(where: path.lowercased().hasSuffix)
        return !isTemplate && (hasSecretName(path) || holdsVariables(path))
    }

    /// Whether a file that starts like this holds a private key of SSH, TLS, PGP or PuTTY, whatever it is called.
    /// Attributes, comments or certificates may come before the key.
    package static func isPrivateKey(_ start: [UInt8]) -> Bool {
        start.split { $0 == 0x0A || $0 == 0x0D }.contains { line in
            let line = line.drop { [0x20, 0x09, 0xEF, 0xBB, 0xBF].contains($0) }
            return line.starts(with: "PuTTY-User-Key-File-".utf8)
                || (line.starts(with: "-----BEGIN ".utf8)
                    && String(decoding: line, as: UTF8.self).contains("PRIVATE KEY"))
        }
    }

    /// The parts of a path in lower case. Going through upper case also folds such letters as the long s.
    package static func foldedNames(in path: String) -> [String] {
        path.utf8.split(separator: UInt8(ascii: "/")).map {
            String(decoding: $0, as: UTF8.self).uppercased().lowercased()
        }
    }
}

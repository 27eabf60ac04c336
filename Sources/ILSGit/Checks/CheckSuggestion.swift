import Foundation
import HostSystem
import ILSShared

/// Guesses a project's test command from its files.
enum CheckSuggestion {
    private static let packageManagers: KeyValuePairs = [
        "pnpm-lock.yaml": "pnpm test", "yarn.lock": "yarn test", "bun.lock": "bun run test",
        "bun.lockb": "bun run test",
    ]
    private static let byFile: KeyValuePairs = [
        "Cargo.toml": "cargo test", "go.mod": "go test ./...", "Package.swift": "swift test",
        "gradlew": "./gradlew test",
        "pom.xml": "mvn test", "mix.exs": "mix test", "deno.json": "deno test", "uv.lock": "uv run pytest",
        "pytest.ini": "pytest", "pyproject.toml": "pytest", ".rspec": "bundle exec rspec",
    ]

    /// Blocks the calling thread.
    static func command(for folder: String) -> String? {
        let bytes = { (name: String) in (try? Files.contents(of: "\(folder)/\(name)", limit: 1 << 20)) ?? [] }
        for (file, program) in [("Makefile", "make"), ("justfile", "just")] {
            let lines = TextEncoding.text(of: bytes(file)).split(separator: "\n")
            for target in ["test", "check"] where lines.contains(where: { $0.hasPrefix(target + ":") }) {
                return "\(program) \(target)"
            }
        }
        let exists = { (entry: (key: String, value: String)) in Files.exists("\(folder)/\(entry.key)") }
        // `npm init` writes a test script that only fails.
        if (try? JSONDocument(bytes("package.json")))?.root[["scripts", "test"]]?.string?.contains("no test specified")
            == false
        {
            return packageManagers.first(where: exists)?.value ?? "npm test"
        }
        return byFile.first(where: exists)?.value
    }
}

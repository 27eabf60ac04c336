import HostSystem
import ILSShared

extension ClaudeProgram {
    /// The memory files and subagents that Claude Code uses in a folder.
    package struct Documents: Sendable {
        package let memory: [(path: String, description: String?)]
        /// Nil if asking would run an administrator's hooks.
        package let subagentNames: Set<String>?
    }

    package func documents(in place: Place) async throws -> Documents {
        let isBare = try await hasManagedHooks(in: place)
        return try await probe(place, isBare: isBare) { process in
            let dialog = try await process.ask(["subtype": "get_memory_dialog"])
            let instructions = (dialog["files"]?.array ?? []).filter { $0["exists"] == true }.map {
                ($0["path"]?.string, $0["kind"] == "other" ? "A rule, or a file that is imported" : $0["label"]?.string)
            }
            let saved = (dialog["memories"]?.array ?? []).map {
                ($0["path"]?.string, $0["description"]?.string ?? "Saved by Claude")
            }
            let subagents = try await process.ask(["subtype": "initialize"])["agents"]?.array ?? []
            return Documents(
                memory: (instructions + saved).compactMap { path, description in path.map { ($0, description) } },
                subagentNames: isBare ? nil : Set(subagents.compactMap { $0["name"]?.string }))
        }
    }
}

extension ClaudeHome {
    package func subagentsFolder(at location: ConfigLocation) -> String {
        "\(location.folder.map { "\($0.path)/.claude" } ?? folder)/agents"
    }
}

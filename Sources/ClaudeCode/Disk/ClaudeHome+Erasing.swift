import HostSystem
import ILSShared

extension ClaudeHome {
    /// Deletes what Claude Code holds about these sessions besides their transcripts.
    package func eraseSideFiles(of claudeIDs: Set<String>) async throws {
        await offload {
            for place in ["file-history", "session-env", "tasks", "todos", "debug", "image-cache"] {
                for name in (try? Files.names(in: "\(folder)/\(place)")) ?? []
                where claudeIDs.contains(String(name.prefix(36))) {
                    Files.discard("\(folder)/\(place)/\(name)")
                }
            }
        }
        // The prompts that the up arrow recalls in a terminal.
        let edit: ConfigWriter.Edit = { old in
            old.map { bytes in
                let lines = bytes.split(separator: 0x0A, omittingEmptySubsequences: false).filter {
                    !claudeIDs.contains(Fields(json: Array($0))?.string("sessionId") ?? "")
                }
                return Array(lines.joined(separator: [0x0A]))
            }
        }
        _ = try await ConfigWriter.apply(edit, to: ClaudeFile(.state, "\(folder)/history.jsonl"))
    }
}

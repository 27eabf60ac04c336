import ILSShared

/// What a chat's process can tell or do besides chatting.
extension ClaudeProcess {
    package func commands() async throws -> [SlashCommand] {
        let offered = try await ask(["subtype": "initialize"])["commands"]?.array ?? []
        return offered.compactMap { json in
            // Those with underscores in front are the CLI's own plumbing.
            guard let name = json["name"]?.string, !name.hasPrefix("__") else { return nil }
            var command = SlashCommand(name: name)
            command.description = json["description"]?.string
            command.argumentHint = json["argumentHint"]?.string.flatMap { $0.isEmpty ? nil : $0 }
            command.isBuiltIn = json["builtin"] == true
            return command
        }
    }

    package func files(matching text: String) async throws -> [String] {
        let reply = try await ask(["subtype": "file_suggestions", "query": .string(text)])
        return reply["suggestions"]?.array?.compactMap { $0["path"]?.string } ?? []
    }

    /// In place of those that it was started with.
    package func apply(_ limits: SessionLimits) { tell(limits.request) }

    /// The title goes into the transcript, where the CLI's own picker finds it too.
    package func makeTitle(for prompt: String) {
        tell([
            "subtype": "generate_session_title", "description": .string(String(prompt.prefix(2000))), "persist": true,
        ])
    }

    /// It covers what the editing tools did, and not what commands did.
    package func rewindFiles(before promptID: String, isPreview: Bool) async throws -> Rewind {
        let reply = try await ask([
            "subtype": "rewind_files", "user_message_id": .string(promptID), "dry_run": .bool(isPreview),
        ])
        guard reply["canRewind"] == true else {
            throw ClaudeProgram.Failure(description: reply["error"]?.string ?? "It has no checkpoint for this message.")
        }
        let count = { (key: String) in reply[key]?.number.flatMap { Int(exactly: $0) } ?? 0 }
        return Rewind(
            files: reply["filesChanged"]?.array?.compactMap(\.string) ?? [], insertions: count("insertions"),
            deletions: count("deletions"))
    }
}

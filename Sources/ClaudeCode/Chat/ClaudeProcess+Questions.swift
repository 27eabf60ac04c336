import ILSShared

/// The control requests that a chat process supports besides prompts.
extension ClaudeProcess {
    /// Without the flag, the CLI also scans a week of transcripts.
    static let usageRequest: JSONValue = ["subtype": "get_usage", "skip_behaviors": true]

    package func commands() async throws -> [SlashCommand] {
        let offered = try await ask(["subtype": "initialize"])["commands"]?.array ?? []
        return offered.compactMap { json in
            // Commands that start with two underscores are internal to the CLI.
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

    /// Asks the model something about the conversation, without adding to it. It costs a model call.
    package func askAside(_ question: String) async throws -> String? {
        try await ask(["subtype": "side_question", "question": .string(question)], seconds: 60)["response"]?.string
    }

    package func contextBreakdown() async throws -> ContextBreakdown {
        let reply = try await ask(["subtype": "get_context_usage"], seconds: 60)
        let count = { (json: JSONValue?) in json?.number.flatMap { Int(exactly: $0.rounded()) } }
        let parts = (reply["categories"]?.array ?? []).map {
            ContextBreakdown.Part(name: $0["name"]?.string ?? "", tokens: count($0["tokens"]) ?? 0)
        }
        return ContextBreakdown(
            parts: parts, use: ContextUse(tokens: count(reply["totalTokens"]) ?? 0, window: count(reply["maxTokens"])))
    }

    /// Whether an organisation's policy switches off hooks, and with them `ToolHold`.
    package func policyForbidsHooks() async throws -> Bool {
        let policy = try await ask(["subtype": "get_hooks_listing"])["policy"]
        return ["disabledByPolicy", "managedOnly", "pluginOnly"].contains { policy?[$0] == true }
    }

    /// Replaces the limits that the process was started with.
    package func apply(_ limits: SessionLimits) { tell(limits.request) }

    /// Asks the CLI to generate a title. It goes into the transcript, where the CLI's own session picker finds it too.
    package func makeTitle(for prompt: String) {
        tell([
            "subtype": "generate_session_title", "description": .string(String(prompt.prefix(2000))), "persist": true,
        ])
    }

    package func stop(task id: String) async throws { try await ask(["subtype": "stop_task", "task_id": .string(id)]) }

    /// Forgets a prompt and all that followed it. Tasks go on.
    package func rewindConversation(before promptID: String, lastPromptID: String) async throws {
        let reply = try await ask([
            "subtype": "rewind_conversation", "target_message_uuid": .string(promptID),
            "last_seen_user_message_uuid": .string(lastPromptID),
        ])
        guard reply["rewound"] == true else {
            throw ClaudeProgram.Failure(description: "It says: \(reply["error"]?.string ?? "refused").")
        }
    }

    /// Restores files to their state before a prompt. It covers changes made by the editing tools, not by commands.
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

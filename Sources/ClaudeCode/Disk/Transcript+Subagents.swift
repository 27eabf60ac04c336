import HostSystem
import ILSShared

/// Finds a subagent's rows, which each version of the CLI links to their tool call in a different way.
extension Transcript {
    /// `name` is the id of the tool call that started it, or the name of its file without the extension.
    package func subagent(_ name: String) throws -> (transcript: Transcript, thread: Branch.Thread)? {
        if let path = fileOfSubagent(named: name) ?? fileOfSubagent(notedFor: name) {
            return (Transcript(path: path), .subagent)
        }
        let file = try TranscriptFile(path)
        guard let (position, call) = try findCall(name, in: file) else { return nil }
        if let id = try agentID(inResultOf: call, after: position, in: file) {
            if let path = fileOfSubagent(named: "agent-\(id)") { return (Transcript(path: path), .subagent) }
        }
        return try inlineRoot(of: call, after: position, in: file).map { (self, .inline(root: $0)) }
    }

    private var subagentFiles: [String] {
        Files.names(below: "\(sideFolder)/subagents").map { "\(sideFolder)/subagents/\($0)" }
    }

    /// In the side folder, or in 2.0 beside the session.
    private func fileOfSubagent(named name: String) -> String? {
        guard name.wholeMatch(of: /agent-[\w-]+/) != nil else { return nil }
        let beside = Files.parent(of: path).map { "\($0)/\(name).jsonl" }
        return subagentFiles.first { $0.hasSuffix("/\(name).jsonl") }
            ?? beside.flatMap { Files.info($0) == nil ? nil : $0 }
    }

    private func fileOfSubagent(notedFor callID: String) -> String? {
        let note = subagentFiles.first { file in
            file.hasSuffix(".meta.json")
                && (try? Files.bytes(of: file)).flatMap(Fields.init(json:))?.string("toolUseId") == callID
        }
        return note.map { $0.dropLast(".meta.json".count) + ".jsonl" }.flatMap { Files.info($0) == nil ? nil : $0 }
    }

    private func findCall(_ id: String, in file: TranscriptFile) throws -> (position: Int, call: ToolUse)? {
        for position in rows.indices.reversed() where rows[position].traits.contains(.callsAgent) {
            let blocks = try file.record(at: rows[position].place).flatMap { Entry($0) }?.blocks ?? []
            for case .toolUse(let use) in blocks where use.id == id { return (position, use) }
        }
        return nil
    }

    private func agentID(inResultOf call: ToolUse, after position: Int, in file: TranscriptFile) throws -> String? {
        for row in rowsUntilNextReply(after: position).map({ rows[$0] }) where row.traits == .toolResult {
            let fields = try file.record(at: row.place)
            guard fields?.object("message")?.objects("content").first?.string("tool_use_id") == call.id else {
                continue
            }
            return fields?.object("toolUseResult")?.string("agentId")
        }
        return nil
    }

    /// In version 1, nothing but its prompt ties it to the call.
    private func inlineRoot(of call: ToolUse, after position: Int, in file: TranscriptFile) throws -> Int? {
        try rowsUntilNextReply(after: position).first { candidate in
            let row = rows[candidate]
            guard row.traits == [.sidechain, .prompt] else { return false }
            return try file.record(at: row.place).flatMap { Entry($0) }?.text == call.input["prompt"]?.string
        }
    }

    private func rowsUntilNextReply(after position: Int) -> Range<Int> {
        rows.indices[position...].prefix { later in
            let row = rows[later]
            return row.traits.intersection([.reply, .sidechain]) != .reply || row.group == rows[position].group
        }
    }
}

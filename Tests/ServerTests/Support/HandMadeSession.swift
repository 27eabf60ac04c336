import Foundation
import HostSystem
import ILSKit
import ILSShared
import Testing

/// A transcript written row by row, for shapes that the pinned CLI no longer makes or never should.
final class HandMadeSession {
    let id = UUID().uuidString.lowercased()
    let folder: String
    let path: String
    /// The row that the next one follows.
    var leaf: String?
    var date: Date
    /// Added to every row.
    var common: [String: JSONValue] = [:]

    /// `file` is below the project's folder. By default it is the session's own.
    init(
        in box: Sandbox, folder: String? = nil, project: String? = nil, file: String? = nil,
        at date: Date = Date() - 3600
    ) throws {
        (self.folder, self.date) = (folder ?? box.project, date)
        let name =
            project
            ?? String(
                self.folder.utf16.map {
                    $0 < 128 && isalnum(Int32($0)) != 0 ? Character(Unicode.Scalar(UInt8($0))) : "-"
                })
        path = "\(box.home)/.claude/projects/\(name)/\(file ?? id).jsonl"
        try Files.makePrivateFolder(#require(Files.parent(of: path)))
    }

    func append(_ text: String) throws {
        let file = open(path, O_WRONLY | O_CREAT | O_APPEND, 0o600)
        defer { close(file) }
        try #require(Descriptor.write(Array(text.utf8), to: file))
    }

    func record(_ fields: [String: JSONValue]) throws {
        try append(String(decoding: WireFormat.encoder.encode(fields), as: UTF8.self) + "\n")
    }

    @discardableResult
    func row(_ type: String, _ fields: [String: JSONValue]) throws -> String {
        let uuid = fields["uuid"]?.string ?? UUID().uuidString.lowercased()
        date += 1
        let standard: [String: JSONValue] = [
            "type": .string(type), "uuid": .string(uuid), "parentUuid": leaf.map(JSONValue.string) ?? .null,
            "sessionId": .string(id), "cwd": .string(folder), "timestamp": .string(WireFormat.text(of: date)),
        ]
        try record(standard.merging(common) { $1 }.merging(fields) { $1 })
        leaf = uuid
        return uuid
    }

    @discardableResult
    func prompt(_ text: String) throws -> String { try user(.string(text)) }

    @discardableResult
    func user(_ content: JSONValue, _ fields: [String: JSONValue] = [:]) throws -> String {
        try row("user", fields.merging(["message": ["role": "user", "content": content]]) { $1 })
    }

    @discardableResult
    func reply(_ text: String, id: String = UUID().uuidString, output: Int = 10, _ fields: [String: JSONValue] = [:])
        throws -> String
    {
        try reply(block: ["type": "text", "text": .string(text)], id: id, output: output, fields)
    }

    @discardableResult
    func reply(
        block: JSONValue, id: String = UUID().uuidString, output: Int = 10, model: String = "claude-a",
        _ fields: [String: JSONValue] = [:]
    ) throws -> String {
        let usage: JSONValue = ["input_tokens": .number(1), "output_tokens": .number(Double(output))]
        let message: JSONValue = [
            "id": .string(id), "model": .string(model), "content": .array([block]), "usage": usage,
        ]
        return try row("assistant", fields.merging(["message": message]) { $1 })
    }

    @discardableResult
    func call(_ name: String, id: String, _ input: JSONValue) throws -> String {
        try reply(block: ["type": "tool_use", "id": .string(id), "name": .string(name), "input": input])
    }

    @discardableResult
    func result(of id: String, _ content: JSONValue, _ fields: [String: JSONValue] = [:]) throws -> String {
        try user(.array([["type": "tool_result", "tool_use_id": .string(id), "content": content]]), fields)
    }

    /// A subagent's file, with `%` in its name standing for this session's id.
    func subagent(in box: Sandbox, file: String) throws -> HandMadeSession {
        let agent = try HandMadeSession(in: box, folder: folder, file: file.replacing("%", with: id), at: date)
        agent.common = ["isSidechain": true, "sessionId": .string(id)]
        return agent
    }
}

extension Sandbox {
    /// Waits until the list has this many sessions.
    @discardableResult
    func listed(_ count: Int, at location: SourceLocation = #_sourceLocation) async throws -> [Session] {
        try await eventually(at: location) {
            let (isComplete, page) = try await (client.serverStatus().index.complete, client.sessions(limit: 100))
            return isComplete && page.total == count ? page.items : nil
        }
    }

    /// Waits until a search has this many hits.
    @discardableResult
    func hits(_ count: Int, for text: String, at location: SourceLocation = #_sourceLocation) async throws
        -> [SearchHit]
    {
        try await eventually(at: location) {
            let page = try await client.search(text)
            return page.total == count && page.items.count == min(count, 20) ? page.items : nil
        }
    }

    /// Waits until the output tokens add up to this.
    @discardableResult
    func usage(output: Int, by grouping: UsageGrouping = .day, at location: SourceLocation = #_sourceLocation)
        async throws -> UsageReport
    {
        try await eventually(at: location) {
            let report = try await client.usage(by: grouping)
            return report.totals.outputTokens == output ? report : nil
        }
    }

    func texts(of transcript: HandMadeSession) async throws -> [String] {
        try await texts(of: client.session(transcript.id))
    }
}

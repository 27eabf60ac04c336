import Foundation
import HostSystem
import ILSShared

/// A Claude Code configuration file that ILS may change.
package struct ClaudeFile: Codable, Hashable, Sendable {
    package enum Kind: String, Codable, Sendable {
        case settings, projectServers, installedPlugins, instructions, skill
        /// Any other text file that the user edits. Changes that others make to it are not followed.
        case document
        /// `.claude.json`, of which ILS uses only the MCP servers.
        case state
    }

    package let kind: Kind
    package let path: String

    /// A memory file may be one whose changes are followed.
    package init(document path: String) {
        self.init(["/CLAUDE.md", "/CLAUDE.local.md"].contains(where: path.hasSuffix) ? .instructions : .document, path)
    }

    package init(_ kind: Kind, _ path: String) {
        self.kind = kind
        self.path = path
    }

    package var isJSON: Bool { ![.instructions, .skill, .document].contains(kind) }

    /// Nil if there is no such file. Settings in UTF-16, which Claude Code reads too, come as UTF-8.
    /// Blocks the calling thread.
    package func read() throws -> [UInt8]? {
        let stored = try storedBytes()
        guard let bytes = stored, isUTF16Settings(bytes) else { return stored }
        return String(bytes: bytes.dropFirst(2), encoding: .utf16LittleEndian).map { Array($0.utf8) } ?? bytes
    }

    /// Writes the file in the encoding that it has, or removes it. Blocks the calling thread.
    func write(_ bytes: [UInt8]?) throws {
        guard let bytes, try storedBytes().map(isUTF16Settings) == true else { return try Files.put(bytes, at: path) }
        let units = String(decoding: bytes, as: UTF8.self).data(using: .utf16LittleEndian) ?? Data()
        try Files.put([0xFF, 0xFE] + units, at: path)
    }

    private func storedBytes() throws -> [UInt8]? {
        try Files.contents(of: path, limit: kind == .state ? 64 << 20 : 2 << 20)
    }

    private func isUTF16Settings(_ bytes: [UInt8]) -> Bool { kind == .settings && bytes.starts(with: [0xFF, 0xFE]) }

    /// Whether it is one of a project's files that only this user should have.
    var isLocal: Bool { path.hasSuffix("/.claude/settings.local.json") || path.hasSuffix("/CLAUDE.local.md") }

    /// Blocks the calling thread.
    package func document() throws -> JSONDocument { try JSONDocument(read() ?? []) }

    /// The part that a history may keep. The rest of `.claude.json` changes all the time, and has the user's login.
    package func trackedPart(of bytes: [UInt8]?) throws(TextProblem) -> [UInt8]? {
        kind == .state ? Array(MCPState(try JSONDocument(bytes ?? []).root).root.indented.utf8) : bytes
    }

    /// Whether the value at this path makes sense only as a whole, so that an undo must not mix two versions of it.
    package static func isIndivisible(_ path: [String]) -> Bool {
        ["mcpServers", "extraKnownMarketplaces"].contains(path.dropLast().last)
    }
}

extension ClaudeHome {
    package var state: ClaudeFile { ClaudeFile(.state, stateFile) }
    package var skillsFolder: String { "\(folder)/skills" }

    /// Records a folder's trust where Claude Code's own dialog does.
    package func setTrusted(_ isTrusted: Bool, _ folder: String) async throws {
        let path = ["projects", folder, "hasTrustDialogAccepted"]
        let edit = ConfigWriter.json { state in
            if (state.root[path]?.bool == true) != isTrusted { try state.set(path, to: .bool(isTrusted)) }
        }
        _ = try await ConfigWriter.apply(edit, to: state)
    }

    package func settings(at location: ConfigLocation) -> ClaudeFile {
        switch location {
        case .user: ClaudeFile(.settings, settingsFile)
        case .project(let project): ClaudeFile(.settings, "\(project.path)/.claude/settings.json")
        case .local(let project): ClaudeFile(.settings, "\(project.localSettingsOwner)/.claude/settings.local.json")
        }
    }

    /// Blocks the calling thread.
    package func instructions(at location: ConfigLocation) -> ClaudeFile {
        switch location {
        case .user: return ClaudeFile(.instructions, "\(folder)/CLAUDE.md")
        case .local(let project): return ClaudeFile(.instructions, "\(project.path)/CLAUDE.local.md")
        case .project(let project):
            let places = ["\(project.path)/CLAUDE.md", "\(project.path)/.claude/CLAUDE.md"]
            return ClaudeFile(.instructions, places.first(where: Files.exists) ?? places[0])
        }
    }
}

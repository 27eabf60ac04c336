import HostSystem
import ILSShared

/// The MCP servers in the `.mcp.json` files of a folder and its ancestors, and the user's decision on each.
///
/// In a terminal, Claude Code asks before it starts one. Under `-p` it starts all that were not rejected, so ILS has to
/// block those that were not approved.
package struct ProjectServers: Sendable {
    package enum Decision: Sendable { case approved, rejected }

    package struct Server: Equatable, Sendable {
        package let name: String
        package let file: String
        package let entry: JSONNode
        /// Nil while the user has not been asked.
        package let decision: Decision?

        /// Its address, or its command with the arguments.
        var target: String {
            entry["url"]?.string
                ?? ([entry["command"]?.string ?? ""] + (entry["args"]?.strings ?? [])).joined(separator: " ")
        }
    }

    /// The servers. Of two with the same name, only the one in the nearer folder is kept.
    package private(set) var all: [Server] = []
    /// The files whose server names ILS cannot read, so that it cannot block those servers individually.
    package private(set) var unreadableFiles: [String] = []

    /// Blocks the calling thread.
    package init(in folder: ProjectFolder, home: ClaudeHome) {
        let files = sequence(first: folder.path, next: Files.parent).map { "\($0 == "/" ? "" : $0)/.mcp.json" }
            .filter(Files.exists)
        guard !files.isEmpty else { return }
        let decision = Self.decisions(in: folder, home: home)
        var names: Set<[UInt8]> = []
        for file in files {
            guard let entries = Self.entries(in: file) else {
                unreadableFiles.append(file)
                continue
            }
            for entry in entries where names.insert(Array(entry.key.utf8)).inserted {
                all.append(Server(name: entry.key, file: file, entry: entry, decision: decision(entry.key)))
            }
        }
    }

    package var awaitingApproval: [Server] { all.filter { $0.decision == nil } }

    private static func entries(in file: String) -> [JSONNode]? {
        guard let root = try? ClaudeFile(.projectServers, file).document().root else { return nil }
        let entries = root["mcpServers"]?.members ?? []
        // The CLI decodes a name with a lone surrogate differently, so blocking it by name would fail.
        let isExact = entries.allSatisfy { !$0.key.unicodeScalars.contains { $0 == "\\" || $0 == "\u{FFFD}" } }
        return isExact && entries.count <= 200 ? entries : nil
    }

    private static func decisions(in folder: ProjectFolder, home: ClaudeHome) -> (String) -> Decision? {
        let layers = SettingsStack(home: home, folder: folder).layers
        let project = (try? home.state.document().root)?[["projects", folder.root]]
        let sources = [project].compactMap(\.self) + layers.map(\.root)
        let names = { (key: String) in Set(sources.flatMap { $0[key]?.strings ?? [] }) }
        let (approved, rejected) = (names(MCPState.approvedKey), names(MCPState.rejectedKey))
        let approvesAll = sources.compactMap { $0["enableAllProjectMcpServers"]?.bool }.last == true
        return { name in
            if rejected.contains(name) || layers.contains(where: { $0.bans(server: name, scope: .project) }) {
                return .rejected
            }
            return approvesAll || approved.contains(name) ? .approved : nil
        }
    }
}

extension JSONDocument {
    /// Records a decision in a project's local settings, where Claude Code stores the answer to its own prompt.
    package mutating func record(_ decision: ProjectServers.Decision, onServer name: String) throws {
        try set(.string(name), isListed: decision == .approved, at: [MCPState.approvedKey])
        try set(.string(name), isListed: decision == .rejected, at: [MCPState.rejectedKey])
    }
}

import Foundation
import HostSystem
import ILSShared

/// One record of `installed_plugins.json`.
package struct InstalledPlugin: Codable, Hashable, Sendable {
    /// As `name@marketplace`.
    package let id: String
    package let scope: ConfigScope
    package let projectPath: String?
    package let installPath: String
    package let version: String?
    /// The record as the CLI wrote it.
    let record: JSONValue

    package var name: String { String(id.prefix { $0 != "@" }) }
    package var marketplace: String { String(id.drop { $0 != "@" }.dropFirst()) }

    init?(id: String, record: JSONNode) {
        guard let installPath = record["installPath"]?.string else { return nil }
        self.id = id
        self.installPath = installPath
        self.record = record.value
        scope = record["scope"]?.string.map(ConfigScope.init) ?? .user
        projectPath = record["projectPath"]?.string
        version = record["version"]?.string
    }

    /// Whether both are the same plugin in the same place, whatever their versions.
    package func hasPlace(of other: InstalledPlugin) -> Bool {
        (id, scope, projectPath) == (other.id, other.scope, other.projectPath)
    }

    /// It blocks.
    package func applies(in folder: ProjectFolder?) -> Bool {
        guard let projectPath else { return true }
        return folder.map { ProjectFolder(projectPath, home: $0.home).root == $0.root } ?? false
    }

    /// It blocks.
    package func location(home: String) -> ConfigLocation {
        guard let folder = projectPath.map({ ProjectFolder($0, home: home) }) else { return .user }
        return scope == .local ? .local(folder) : .project(folder)
    }

    /// It blocks.
    package var description: String? { Self.manifest(in: installPath)?["description"]?.string }

    static func manifest(in folder: String) -> JSONNode? { try? readJSON("\(folder)/.claude-plugin/plugin.json") }

    /// Makes this version the installed one again, for which the CLI has no command. It blocks.
    package func reinstate(in installed: inout JSONDocument) throws {
        guard Files.isFolder(installPath) else {
            throw APIError(.conflict, "Claude Code no longer has the earlier version of \(name).")
        }
        let records = (installed.root[["plugins", id]]?.elements ?? []).map { other in
            InstalledPlugin(id: id, record: other)?.hasPlace(of: self) == true ? JSONNode(record) : other
        }
        try installed.set(["plugins", id], to: .array(records))
        // With this mark the CLI would clear the folder away.
        Files.discard("\(installPath)/.orphaned_at")
    }
}

/// One record of `known_marketplaces.json`.
package struct KnownMarketplace: Codable, Hashable, Sendable {
    package let name: String
    package let kind: String
    /// A repository, an address or a path.
    package let origin: String
    let ref: String?
    let folder: String
    package let lastUpdated: Date?

    /// What `claude plugin marketplace add` takes to add it again.
    package var source: String { origin + (ref.map { "#\($0)" } ?? "") }

    /// One that was added by the address of its file is kept as that file. It blocks.
    package var catalogPath: String { Files.isFolder(folder) ? "\(folder)/.claude-plugin/marketplace.json" : folder }
}

/// What a marketplace offers.
package struct PluginCatalog: Sendable {
    package struct Offer: Sendable {
        package let name: String
        package let description: String?
        package let version: String?
        package let category: String?
        package let keywords: [String]
        /// Whether its files are in the marketplace's own repository.
        package let isBundled: Bool
    }

    package let description: String?
    package let offers: [Offer]

    /// It blocks.
    package init(path: String) throws {
        guard Files.info(path) != nil else { throw SystemError("read \(path)") }
        let root = try readJSON(path)
        description = (root["description"] ?? root[["metadata", "description"]])?.string
        offers = (root["plugins"]?.elements ?? []).compactMap { entry in
            guard let name = entry["name"]?.string else { return nil }
            return Offer(
                name: name, description: entry["description"]?.string, version: entry["version"]?.string,
                category: entry["category"]?.string,
                keywords: ["keywords", "tags"].flatMap { entry[$0]?.strings ?? [] },
                isBundled: entry["source"]?.kind == .string)
        }
    }
}

extension ClaudeHome {
    package var installedPluginsFile: ClaudeFile {
        ClaudeFile(.installedPlugins, "\(folder)/plugins/installed_plugins.json")
    }

    package var marketplacesPath: String { "\(folder)/plugins/known_marketplaces.json" }

    /// It blocks.
    package func installedPlugins() throws -> [InstalledPlugin] {
        (try readJSON(installedPluginsFile.path)["plugins"]?.members ?? []).flatMap { plugin in
            // The file's first format had one record instead of a list.
            (plugin.kind == .array ? plugin.elements : [plugin]).compactMap {
                InstalledPlugin(id: plugin.key, record: $0)
            }
        }
    }

    /// It blocks.
    package func knownMarketplaces() throws -> [KnownMarketplace] {
        try readJSON(marketplacesPath).members.compactMap { entry in
            guard let source = entry["source"], let folder = entry["installLocation"]?.string else { return nil }
            return KnownMarketplace(
                name: entry.key, kind: source["source"]?.string ?? "",
                origin: (source["repo"] ?? source["url"] ?? source["path"])?.string ?? "", ref: source["ref"]?.string,
                folder: folder, lastUpdated: entry["lastUpdated"]?.string.flatMap(WireFormat.date))
        }
    }
}

private func readJSON(_ path: String) throws -> JSONNode {
    do {
        return try JSONDocument(Files.contents(of: path, limit: 16 << 20) ?? []).root
    } catch {
        throw APIError(.conflict, "\(path) cannot be read. \(error)")
    }
}

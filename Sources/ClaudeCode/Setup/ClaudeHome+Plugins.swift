import Foundation
import HostSystem
import ILSShared

extension ClaudeHome {
    package var installedPluginsFile: ClaudeFile {
        ClaudeFile(.installedPlugins, "\(folder)/plugins/installed_plugins.json")
    }

    package var marketplacesPath: String { "\(folder)/plugins/known_marketplaces.json" }

    /// Blocks the calling thread.
    package func installedPlugins() throws -> [InstalledPlugin] {
        (try readPluginFile(installedPluginsFile.path)["plugins"]?.members ?? []).flatMap { plugin in
            // The file's first format had one record instead of a list.
            (plugin.kind == .array ? plugin.elements : [plugin]).compactMap {
                InstalledPlugin(id: plugin.key, record: $0)
            }
        }
    }

    /// Blocks the calling thread.
    package func knownMarketplaces() throws -> [KnownMarketplace] {
        try readPluginFile(marketplacesPath).members.compactMap { entry in
            guard let source = entry["source"], let folder = entry["installLocation"]?.string else { return nil }
            return KnownMarketplace(
                name: entry.key, kind: source["source"]?.string ?? "",
                origin: (source["repo"] ?? source["url"] ?? source["path"])?.string ?? "", ref: source["ref"]?.string,
                folder: folder, lastUpdated: entry["lastUpdated"]?.string.flatMap(WireFormat.date))
        }
    }
}

/// A file that is not there reads as an empty object. Blocks the calling thread.
func readPluginFile(_ path: String) throws -> JSONNode {
    do {
        return try JSONDocument(Files.contents(of: path, limit: 16 << 20) ?? []).root
    } catch {
        throw APIError(.conflict, "\(path) cannot be read. \(error)")
    }
}

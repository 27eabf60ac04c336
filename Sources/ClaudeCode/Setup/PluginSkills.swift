import HostSystem
import ILSShared

/// Where Claude Code finds an installed plugin's skills, and what it calls them.
package struct PluginSkills: Sendable {
    /// The part of the skills' names before the colon. It need not be the plugin's name in its marketplace.
    package let prefix: String
    /// Folders of skills.
    package let folders: [String]
    /// Skills that are named one by one, and are in none of those folders.
    package let singles: [(name: String, path: String)]

    /// Blocks the calling thread.
    package init(of plugin: InstalledPlugin, marketplaces: [KnownMarketplace]) {
        let entry = JSONNode(plugin.record)["entryDeclarations"]
        let source = entry?["relativeSource"]?.string
        // A marketplace that is a folder is used in place, and the installed copy is not.
        let local = marketplaces.first { $0.name == plugin.marketplace && $0.kind == "directory" }
        let root = local.flatMap { market in source.map { "\(market.folder)/\($0)" } } ?? plugin.installPath
        let manifest = InstalledPlugin.manifest(in: root)
        let declared = Self.paths(in: entry)
        // Plugins that share their marketplace's whole repository have only the skills that they name.
        let isShared = !declared.isEmpty && (source == "./" || source == ".")
        let named = (isShared ? [] : ["skills"]) + Self.paths(in: manifest) + declared
        var paths = Set(named.compactMap { try? Files.resolve("\(root)/\($0)") }).sorted()
        if paths.isEmpty, let own = try? Files.resolve(root), Self.isSkill(own) { paths = [own] }

        let folders = paths.filter { !Self.isSkill($0) }
        self.folders = folders
        prefix = manifest?["name"]?.string ?? plugin.name
        singles = paths.filter { Self.isSkill($0) && !folders.contains(Files.parent(of: $0) ?? "") }.map {
            (SkillFile(in: $0).title ?? Folder(path: $0).name, $0)
        }
    }

    private static func paths(in declarations: JSONNode?) -> [String] {
        declarations?["skills"].map { $0.string.map { [$0] } ?? $0.strings } ?? []
    }

    private static func isSkill(_ folder: String) -> Bool { Files.exists(ClaudeFile.skill(in: folder).path) }
}

import ClaudeCode
import HostSystem

extension SkillService {
    /// The skill folders, in Claude Code's order of precedence.
    func shelves(in place: SetupPlace, waits: Bool = true) async -> [SkillFolder] {
        let settings = await resolver.settingsStack(in: place, waits: waits)
        let userFolder = claudeHome.skillsFolder
        var shelves = [
            SkillFolder(source: .local, entries: await index.entries(in: userFolder), disabled: settings.disabledSkills)
        ]
        let folders = await offload { place.folder?.skillFolders ?? [] }
        for folder in folders where folder != userFolder {
            var shelf = SkillFolder(source: .project, entries: await index.entries(in: folder))
            shelf.disabled = shelves[0].disabled
            shelf.shadowed = shelf.entries.isEmpty ? [] : Set(shelves.flatMap(\.entries).map(\.name))
            shelf.note = place.isTrusted ? nil : SetupPlace.untrustedNote
            shelves.append(shelf)
        }
        return shelves + (await pluginShelves(in: place, enabled: settings.enabledPlugins))
    }

    /// The skill folders, with Claude Code's report of which skills it loads.
    func checkedShelves(in place: SetupPlace) async -> [SkillFolder] {
        var shelves = await shelves(in: place)
        // Claude Code cannot be asked what an untrusted folder enables or disables.
        let asked = shelves.indices.filter { place.isTrusted || shelves[$0].source == .local }
        guard asked.contains(where: { !shelves[$0].entries.isEmpty }) else { return shelves }
        var version = Hasher()
        version.combine(place.trustedFolder)
        for shelf in asked.map({ shelves[$0] }) {
            version.combine(shelf.plugin?.isEnabled)
            for entry in shelf.entries { version.combine(entry.stamp) }
        }
        let reading = await inspector.skills(
            in: place.trustedFolder, version: version.finalize(), disabled: shelves[0].disabled)
        for index in asked { shelves[index].reading = reading }
        return shelves
    }

    private func pluginShelves(in place: SetupPlace, enabled: Set<String>) async -> [SkillFolder] {
        let plugins = await offload {
            // The lists of plugins and marketplaces say what is wrong with a file that cannot be read.
            let plugins = (try? claudeHome.installedPlugins(in: place)) ?? []
            let marketplaces = (try? claudeHome.knownMarketplaces()) ?? []
            return plugins.map { (id: $0.id, skills: PluginSkills(of: $0, marketplaces: marketplaces)) }
        }
        var shelves: [SkillFolder] = []
        for (id, skills) in plugins {
            var shelf = SkillFolder(source: .plugin, plugin: (skills.prefix, enabled.contains(id)))
            shelf.entries = await offload { skills.singles.compactMap { SkillEntry.read($0.path, name: $0.name) } }
            for folder in skills.folders { shelf.entries += await index.entries(in: folder) }
            shelves.append(shelf)
        }
        return shelves
    }
}

import ClaudeCode
import HostSystem
import ILSShared

/// The skills of one folder, with what decides whether Claude Code loads them.
struct SkillShelf: Sendable {
    let source: Skill.Source
    var entries: [SkillEntry] = []
    /// For a plugin's skills.
    var plugin: (name: String, isEnabled: Bool)?
    var disabled = Set<String>()
    /// Names that an earlier shelf has too, which wins.
    var shadowed = Set<String>()
    var note: String?

    func name(of entry: SkillEntry) -> String { plugin.map { "\($0.name):\(entry.name)" } ?? entry.name }

    func isActive(_ entry: SkillEntry) -> Bool {
        plugin?.isEnabled ?? !(disabled.contains(entry.name) || shadowed.contains(entry.name))
    }

    static func id(ofSkillAt path: String) -> String { Identifier.derived(from: "skill:" + path) }

    func skill(_ entry: SkillEntry) -> Skill {
        let source = source == .local && entry.origin != nil ? .github : source
        var skill = Skill(id: Self.id(ofSkillAt: entry.path), name: name(of: entry), path: entry.path, source: source)
        skill.describe(with: entry.file)
        skill.repository = entry.origin?.repository
        skill.author = skill.author ?? skill.repository.map { String($0.prefix { $0 != "/" }) }
        skill.stars = entry.origin?.stars
        skill.lastUpdated = entry.origin?.lastUpdated ?? entry.stamp.modifiedAt
        skill.isActive = isActive(entry)
        let shadowNote = shadowed.contains(entry.name) ? "Another skill of this name is used instead." : nil
        skill.note = skill.note ?? shadowNote ?? note
        return skill
    }
}

extension Skill {
    mutating func describe(with file: SkillFile) {
        title = file.title == Folder(path: path).name ? nil : file.title
        (description, version, author, note) = (file.description, file.version, file.author, file.problem)
    }

    mutating func include(_ bytes: [UInt8]) {
        let text = TextEncoding.text(of: bytes)
        (rawContent, content, revision) = (text, SkillFile.body(of: text), ConfigWriter.revision(of: bytes))
    }
}

extension SkillService {
    /// In the order in which Claude Code prefers them.
    func shelves(in place: SetupPlace) async -> [SkillShelf] {
        let settings = await context.settingsStack(in: place)
        let userFolder = context.claudeHome.skillsFolder
        var shelves = [
            SkillShelf(source: .local, entries: await index.entries(in: userFolder), disabled: settings.disabledSkills)
        ]
        let folders = await offload { place.folder?.skillFolders ?? [] }
        for folder in folders where folder != userFolder {
            var shelf = SkillShelf(source: .project, entries: await index.entries(in: folder))
            shelf.disabled = shelves[0].disabled
            shelf.shadowed = shelf.entries.isEmpty ? [] : Set(shelves.flatMap(\.entries).map(\.name))
            shelf.note = place.isTrusted ? nil : SetupPlace.untrustedNote
            shelves.append(shelf)
        }
        return shelves + (await pluginShelves(in: place, enabled: settings.enabledPlugins))
    }

    private func pluginShelves(in place: SetupPlace, enabled: Set<String>) async -> [SkillShelf] {
        let plugins = await offload {
            // The lists of plugins and marketplaces say what is wrong with a file that cannot be read.
            let plugins = (try? context.claudeHome.installedPlugins(in: place)) ?? []
            let marketplaces = (try? context.claudeHome.knownMarketplaces()) ?? []
            return plugins.map { (id: $0.id, skills: PluginSkills(of: $0, marketplaces: marketplaces)) }
        }
        var shelves: [SkillShelf] = []
        for (id, skills) in plugins {
            var shelf = SkillShelf(source: .plugin, plugin: (skills.prefix, enabled.contains(id)))
            shelf.entries = await offload { skills.singles.compactMap { SkillEntry.read($0.path, name: $0.name) } }
            for folder in skills.folders { shelf.entries += await index.entries(in: folder) }
            shelves.append(shelf)
        }
        return shelves
    }
}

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
        for folder in place.folder?.skillFolders ?? [] where folder != userFolder {
            var shelf = SkillShelf(source: .project, entries: await index.entries(in: folder))
            shelf.disabled = shelves[0].disabled
            shelf.shadowed = shelf.entries.isEmpty ? [] : Set(shelves.flatMap(\.entries).map(\.name))
            shelf.note = place.isTrusted ? nil : SetupPlace.untrustedNote
            shelves.append(shelf)
        }
        return shelves + (await pluginShelves(in: place, enabled: settings.enabledPlugins))
    }

    private func pluginShelves(in place: SetupPlace, enabled: Set<String>) async -> [SkillShelf] {
        let folders = await offload {
            // The list of plugins says what is wrong with a file that cannot be read.
            let plugins = (try? context.claudeHome.installedPlugins(in: place)) ?? []
            return plugins.flatMap { plugin in plugin.skillFolders.map { (plugin, $0) } }
        }
        var shelves: [SkillShelf] = []
        for (plugin, folder) in folders {
            // A manifest may name a skill's own folder instead of a folder of skills.
            let single = await offload { SkillEntry.read(folder, name: Folder(path: folder).name) }
            let isListed = folders.contains { $0.1 == Files.parent(of: folder) }
            var shelf = SkillShelf(source: .plugin, plugin: (plugin.name, enabled.contains(plugin.id)))
            shelf.entries = if let single { isListed ? [] : [single] } else { await index.entries(in: folder) }
            shelves.append(shelf)
        }
        return shelves
    }
}

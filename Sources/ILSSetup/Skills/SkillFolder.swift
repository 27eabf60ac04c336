import ClaudeCode
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// The skills of one folder, with what decides whether Claude Code loads them.
struct SkillFolder: Sendable {
    let source: Skill.Source
    var entries: [SkillEntry] = []
    /// For a plugin's skills.
    var plugin: (name: String, isEnabled: Bool)?
    var disabled = Set<String>()
    /// The names that are overridden by a skill in a folder of higher precedence.
    var shadowed = Set<String>()
    var note: String?
    /// Nil if Claude Code was not asked.
    var reading: SetupInspector.SkillReading?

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
        if skill.isActive, let reading { skill.correct(by: reading) }
        return skill
    }
}

extension Skill {
    mutating func describe(with file: SkillFile) {
        title = file.title == Folder(path: path).name ? nil : file.title
        description = file.description
        version = file.version
        author = file.author
        note = file.problem
    }

    fileprivate mutating func correct(by reading: SetupInspector.SkillReading) {
        guard !reading.disabledByUser.contains(name) else { return }
        guard let loaded = reading.loaded[name], !loaded.isOff else {
            isActive = false
            note = note ?? "Claude Code does not load this skill."
            return
        }
        // Compare only the start, since Claude Code truncates a long description and may append to it.
        let starts = [description ?? "", loaded.description].map { Wording.singleSpaced($0).prefix(40) }
        guard description != nil, !starts[1].hasPrefix(starts[0]) else { return }
        note = note ?? "Claude Code reads its description as “\(Wording.oneLine(loaded.description, limit: 120))”."
    }

    mutating func include(_ bytes: [UInt8]) {
        let text = TextEncoding.text(of: bytes)
        rawContent = text
        content = SkillFile.body(of: text)
        revision = ConfigWriter.revision(of: bytes)
    }
}

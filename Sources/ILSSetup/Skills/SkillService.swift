import ClaudeCode
import Foundation
import HostSystem
import ILSChat
import ILSCore
import ILSShared

/// The user's, the projects' and the plugins' skills. Every method that takes a name also accepts an id.
package struct SkillService: Sendable {
    let resolver: SetupResolver
    let dataFolder: DataFolder
    let claudeHome: ClaudeHome
    let inspector: SetupInspector
    let chat: ChatService
    let changes: ChangeSignal
    let recorder: ChangeRecorder
    let index: SkillIndex

    /// Without bodies. Every word of `search` must be in the name or the description.
    package func list(search: String? = nil, projectID: String? = nil, window: Window) async throws -> Page<Skill> {
        let words = (search ?? "").lowercased().split(whereSeparator: \.isWhitespace).map(String.init)
        var (items, total) = ([Skill](), 0)
        for shelf in await checkedShelves(in: try await resolver.place(projectID)) {
            let wanted = words.filter { shelf.plugin?.name.lowercased().contains($0) != true }.map { Array($0.utf8) }
            let found = wanted.isEmpty ? shelf.entries : shelf.entries.filter { wanted.allSatisfy($0.mentions) }
            items += found.dropFirst(max(0, window.offset - total)).prefix(window.limit - items.count).map(shelf.skill)
            total += found.count
        }
        return Page(items: items, total: total, in: window)
    }

    package func skill(_ name: String, projectID: String? = nil) async throws -> Skill {
        var skill = try await find(name, on: checkedShelves(in: resolver.place(projectID)))
        let file = ClaudeFile.skill(in: skill.path)
        if skill.source != .plugin { try await recorder.noticeChanges(to: [file]) }
        skill.include(try await explainingErrors(of: file.path) { try await offload { try file.read() ?? [] } })
        return skill
    }

    package func create(_ request: NewSkill) async throws -> Skill {
        let path = try await path(forNew: request.name, scope: request.scope, projectID: request.projectId)
        let text = SkillFile.text(name: request.name, description: request.description, content: request.content)
        return try await dataFolder.withScratchPath { folder in
            try await offload {
                try Files.put(TextEncoding.bytes(of: text, like: nil), at: "\(folder)/\(SkillFile.name)")
            }
            return try await adopt(folder, as: path, verb: "Created", overwrite: false, projectID: request.projectId)
        }
    }

    package func update(_ name: String, projectID: String? = nil, with update: SkillUpdate) async throws -> Skill {
        let skill = try await findOwn(name, in: resolver.place(projectID))
        let file = ClaudeFile.skill(in: skill.path)
        try await recorder.edit(file, as: ChangeDraft(.skills, "Edited the skill \(skill.name)", path: file.path)) {
            try ConfigWriter.expect(update.revision, of: $0, at: file.path)
            let old = update.isWholeFile == true ? "" : TextEncoding.text(of: $0 ?? [])
            let text = SkillFile.text(update.content, keepingFrontMatterOf: old)
            return try ConfigWriter.bytes(of: text, replacing: $0, at: file.path)
        }
        await announceChange()
        return try await self.skill(skill.id, projectID: projectID)
    }

    /// The folder is kept for an undo. For a symlinked skill, only the link is removed.
    package func delete(_ name: String, projectID: String? = nil) async throws {
        let skill = try await findOwn(name, in: resolver.place(projectID))
        let draft = ChangeDraft(.skills, "Uninstalled the skill \(skill.name)", path: skill.path)
        try await recorder.replaceFolder(skill.path, with: nil, overwrite: true, as: draft)
        await announceChange()
    }

    package func setEnabled(_ isEnabled: Bool, _ name: String, projectID: String? = nil) async throws {
        let place = try await resolver.place(projectID)
        let skill = try await findOwn(name, in: place)
        try await recorder.set(
            .skill(skill.name), to: isEnabled, in: resolver.settingsStack(in: place),
            belongsToProject: skill.source == .project, area: .skills, subject: "the skill \(skill.name)")
        await chat.reloadExtensions()
    }

    package func counts() async -> (total: Int, active: Int) {
        await shelves(in: SetupPlace(), waits: false).reduce((0, 0)) { counts, shelf in
            (counts.0 + shelf.entries.count, counts.1 + shelf.entries.count(where: shelf.isActive))
        }
    }

    package func path(forNew name: String, scope: ConfigScope?, projectID: String?) async throws -> String {
        guard name.wholeMatch(of: /[\p{L}\p{N}_][\p{L}\p{N}._-]{0,63}/.matchingSemantics(.unicodeScalar)) != nil else {
            throw APIError(
                .validation,
                "A skill’s name must be 1 to 64 letters, digits, dots, hyphens or underscores, "
                    + "and cannot start with a dot or a hyphen.")
        }
        guard scope != .local else { throw APIError(.validation, "A skill’s scope must be user or project.") }
        let folder = try await resolver.place(projectID).location(scope).folder
        return "\(folder?.skillsFolder ?? claudeHome.skillsFolder)/\(name)"
    }

    /// Moves a finished folder into place.
    package func adopt(_ folder: String, as path: String, verb: String, overwrite: Bool, projectID: String?)
        async throws
        -> Skill
    {
        let draft = ChangeDraft(.skills, "\(verb) the skill \(Folder(path: path).name)", path: path)
        try await recorder.replaceFolder(path, with: folder, overwrite: overwrite, as: draft)
        await announceChange()
        return try await skill(SkillFolder.id(ofSkillAt: path), projectID: projectID)
    }

    private func announceChange() async {
        await index.invalidate()
        await chat.reloadExtensions()
        changes.post()
    }

    /// The name is only compared with those on disk and never used as a path, so it cannot reach another file.
    private func find(_ name: String, on shelves: [SkillFolder]) async throws -> Skill {
        let id = UUID(uuidString: name)?.uuidString.lowercased()
        for shelf in shelves {
            let entry = shelf.entries.first {
                shelf.name(of: $0) == name || (id != nil && SkillFolder.id(ofSkillAt: $0.path) == id)
            }
            if let entry, let fresh = await offload({ SkillEntry.read(entry.path, name: entry.name, known: entry) }) {
                return shelf.skill(fresh)
            }
        }
        throw APIError(.notFound, "There is no skill of this name.")
    }

    private func findOwn(_ name: String, in place: SetupPlace) async throws -> Skill {
        let skill = try await find(name, on: shelves(in: place, waits: false))
        guard skill.source != .plugin else {
            throw APIError(.conflict, "This skill is part of a plugin. Disable or uninstall the plugin instead.")
        }
        return skill
    }
}

import ClaudeCode
import Foundation
import HostSystem
import ILSChat
import ILSCore
import ILSShared

/// Subagents and memory files. A file is reached only by the id that a list gave it.
package struct DocumentService: Sendable {
    let resolver: SetupResolver
    let claudeHome: ClaudeHome
    let inspector: SetupInspector
    let chat: ChatService
    let config: ConfigService
    let recorder: ChangeRecorder

    package func list(_ kind: SetupDocument.Kind, projectID: String?) async throws -> [SetupDocument] {
        let place = try await resolver.place(projectID)
        guard kind == .subagent else { return try await memory(in: place) }
        var subagents = await subagents(in: place)
        let loaded = subagents.isEmpty ? nil : try? await inspector.documents(in: place.trustedFolder).subagentNames
        for (index, subagent) in subagents.enumerated() {
            if !place.isTrusted, !subagent.path.hasPrefix(claudeHome.subagentsFolder(at: .user)) {
                subagents[index].note = SetupPlace.untrustedNote
            } else if loaded?.contains(subagent.name) == false {
                subagents[index].note =
                    "Claude Code does not load it. It needs front matter with a name and a description."
            }
        }
        return subagents
    }

    package func text(of id: String, projectID: String?) async throws -> ConfigText {
        try await config.document(at: find(id, projectID: projectID).path)
    }

    package func save(_ edit: FileEdit, to id: String, projectID: String?) async throws -> ConfigText {
        let saved = try await config.save(edit, toDocument: find(id, projectID: projectID).path)
        await chat.reloadExtensions()
        return saved
    }

    package func createSubagent(_ new: NewSkill) async throws -> SetupDocument {
        guard new.name.wholeMatch(of: /[a-z0-9][a-z0-9-]{0,63}/) != nil else {
            throw APIError(.validation, "The name must be up to 64 lower-case letters, digits and hyphens.")
        }
        guard new.description?.allSatisfy(\.isWhitespace) == false else {
            throw APIError(.validation, "The description is empty. Claude chooses a subagent by it.")
        }
        let location = try await resolver.place(new.projectId).location(new.scope)
        let path = "\(claudeHome.subagentsFolder(at: location))/\(new.name).md"
        let text = SkillFile.text(name: new.name, description: new.description, content: new.content)
        try await change(path, "Added the subagent \(new.name)") { old in
            guard old == nil else { throw APIError(.conflict, "There is already a subagent at \(path).") }
            return Array(text.utf8)
        }
        return await offload { Self.subagent(at: path) }
    }

    package func delete(_ id: String, projectID: String?) async throws {
        let document = try await find(id, projectID: projectID)
        let noun = document.kind == .subagent ? "subagent" : "memory file"
        try await change(document.path, "Deleted the \(noun) \(document.name)") { _ in nil }
    }

    package func find(_ id: String, projectID: String?) async throws -> SetupDocument {
        let place = try await resolver.place(projectID)
        if let subagent = await subagents(in: place).first(where: { $0.id == id }) { return subagent }
        guard let file = try await memory(in: place).first(where: { $0.id == id }) else {
            throw APIError(.notFound, "There is no subagent or memory file with this id.")
        }
        return file
    }

    private func change(_ path: String, _ summary: String, _ edit: @escaping ConfigWriter.Edit) async throws {
        try await recorder.edit(ClaudeFile(document: path), as: ChangeDraft(.settings, summary, path: path), edit)
        await chat.reloadExtensions()
    }

    /// Only Markdown is offered, since a CLAUDE.md can import any file.
    private func memory(in place: SetupPlace) async throws -> [SetupDocument] {
        do {
            return try await inspector.documents(in: place.trustedFolder).memory.filter { $0.path.hasSuffix(".md") }.map
            {
                SetupDocument(
                    id: Self.id(of: $0.path), kind: .memory, name: Folder(path: $0.path).name,
                    description: $0.description, path: $0.path)
            }
        } catch let failure as ClaudeProgram.Failure {
            throw APIError(.upstream, "Claude Code could not be asked for its memory files. \(failure)")
        }
    }

    private func subagents(in place: SetupPlace) async -> [SetupDocument] {
        let folders = Set(ConfigLocation.all(in: place.folder).map(claudeHome.subagentsFolder))
        let own = claudeHome.subagentsFolder(at: .user)
        return await offload {
            folders.flatMap { folder in
                // A link in a folder that is not trusted could lead to any file.
                let root =
                    place.isTrusted || folder == own
                    ? "" : place.folder.flatMap { try? Files.resolve($0.path) } ?? folder
                let names = (try? FileManager.default.subpathsOfDirectory(atPath: folder)) ?? []
                return names.filter {
                    $0.hasSuffix(".md") && (try? Files.resolve("\(folder)/\($0)"))?.hasPrefix(root + "/") == true
                }.map { Self.subagent(at: "\(folder)/\($0)") }
            }.sorted { ($0.name, $0.path) < ($1.name, $1.path) }
        }
    }

    private static func subagent(at path: String) -> SetupDocument {
        let file = SkillFile((try? ClaudeFile(document: path).read()) ?? [])
        return SetupDocument(
            id: id(of: path), kind: .subagent, name: file.title ?? Folder(path: path).name,
            description: file.description, path: path)
    }

    private static func id(of path: String) -> String { Identifier.derived(from: "document:\(path)") }
}

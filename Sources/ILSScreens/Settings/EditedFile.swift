import Foundation
import ILSKit
import ILSPresentation
import ILSShared

/// A file that the editor can open.
public enum EditedFile: Hashable, Sendable {
    case settings(ConfigScope)
    case instructions(ConfigScope)
    case skill(id: String)
    /// A subagent or a memory file.
    case setupDocument(SetupDocument)
    /// Any text file that the file browser shows.
    case document(path: String)

    public var title: String {
        switch self {
        case .settings: "Settings"
        case .instructions(let scope): scope == .local ? "CLAUDE.local.md" : "CLAUDE.md"
        case .skill: "SKILL.md"
        case .setupDocument(let document): Folder(path: document.path).name
        case .document(let path): Folder(path: path).name
        }
    }

    /// For the colours.
    public var language: String? { isSettings ? "json" : CodePiece.language(ofFile: title) }

    public var isSettings: Bool { if case .settings = self { true } else { false } }

    /// A skill or a document has none.
    public var scope: ConfigScope? {
        switch self {
        case .settings(let scope), .instructions(let scope): scope
        case .skill, .setupDocument, .document: nil
        }
    }

    var needsProject: Bool { scope != nil && scope != .user }

    /// The name of the file on this phone that holds its unsaved text.
    func draftName(projectID: String?) -> String {
        let project = needsProject ? projectID ?? "" : ""
        return switch self {
        case .settings(let scope): "settings-\(scope.rawValue)-\(project)"
        case .instructions(let scope): "instructions-\(scope.rawValue)-\(project)"
        case .skill(let id): "skill-" + (id.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? "")
        case .setupDocument(let document): "document-\(document.id)"
        // A whole path can be too long for a file's name.
        case .document(let path): "file-\(path.utf8.reduce(UInt64(5381)) { $0 &* 33 &+ UInt64($1) })"
        }
    }

    func read(with client: ILSClient, projectID: String?, reveal: Bool = false) async throws -> ConfigText {
        switch self {
        case .settings(let scope): try await client.config(scope: scope, projectId: projectID, reveal: reveal)
        case .instructions(let scope): try await client.instructions(scope: scope, projectId: projectID)
        case .skill(let id): Self.text(of: try await client.skill(id, projectId: projectID))
        case .setupDocument(let document): try await client.document(document.id, projectId: projectID)
        case .document(let path): try await client.fileText(path)
        }
    }

    func write(_ text: String, revision: String, with client: ILSClient, projectID: String?) async throws -> ConfigText
    {
        switch self {
        case .settings(let scope):
            try await client.saveConfig(text, revision: revision, scope: scope, projectId: projectID)
        case .instructions(let scope):
            try await client.saveInstructions(text, revision: revision, scope: scope, projectId: projectID)
        case .setupDocument(let document):
            try await client.saveDocument(document.id, text: text, revision: revision, projectId: projectID)
        case .document(let path):
            try await client.saveFile(path, text: text, revision: revision)
        case .skill(let id):
            Self.text(
                of: try await client.updateSkill(
                    id, content: text, revision: revision, isWholeFile: true, projectId: projectID))
        }
    }

    private static func text(of skill: Skill) -> ConfigText {
        var text = ConfigText(
            scope: .user, path: skill.path + "/SKILL.md", text: skill.rawContent ?? "", revision: skill.revision ?? "")
        text.note = skill.note
        return text
    }
}

import Foundation
import ILSShared

/// A line of the list above the composer: a file, or an entry of the command palette.
public struct Suggestion: Hashable, Identifiable, Sendable {
    public enum Action: Hashable, Sendable {
        /// Replaces the text being completed.
        case insert(String)
        case setModel(String)
        case setMode(PermissionMode)
        /// Empty for the user's default.
        case setEffort(String)
        case setFastMode(Bool)
    }

    public enum Group: String, CaseIterable, Sendable {
        case commands = "Commands"
        case skills = "Skills"
        case models = "Models"
        case efforts = "Effort"
        case modes = "Permissions"
        case files = "Files"
    }

    public let group: Group
    public let title: String
    public let detail: String?
    public let action: Action
    /// Whether this is the session's current model or mode.
    public var isCurrent = false

    public var id: String { group.rawValue + title }

    private static let groupLimit = 60

    /// Sorted by group. Within a group, name prefix matches come first, then other name matches, then description
    /// matches.
    public static func palette(
        matching text: String, commands: [SlashCommand], models: [ClaudeModel], session: Session, allowsBypass: Bool
    ) -> [Suggestion] {
        let all =
            commands.map { command in
                Suggestion(
                    group: command.isBuiltIn ? .commands : .skills, title: "/" + command.name,
                    detail: command.description.map { Wording.oneLine($0, limit: 140) },
                    action: .insert("/\(command.name) "))
            }
            + models.map {
                Suggestion(
                    group: .models, title: $0.name, detail: $0.description, action: .setModel($0.id),
                    isCurrent: $0.id == session.model ?? "default")
            }
            + SessionForm(session).modes(allowsBypass: allowsBypass).map {
                Suggestion(
                    group: .modes, title: $0.label, detail: nil, action: .setMode($0),
                    isCurrent: $0 == session.permissionMode)
            }
        let wanted = text.lowercased()
        let ranked = (all + efforts(of: SessionForm(session), among: models)).compactMap { item in
            item.rank(for: wanted).map { (item: item, rank: $0) }
        }.sorted {
            $0.rank < $1.rank
        }
        let groups = Group.allCases.map { group in ranked.filter { $0.item.group == group }.prefix(groupLimit) }
        return groups.sorted { $0.first?.rank ?? 0 < $1.first?.rank ?? 0 }.joined().map(\.item)
    }

    private static func efforts(of form: SessionForm, among models: [ClaudeModel]) -> [Suggestion] {
        let levels = form.effortChoices(from: models).map {
            Suggestion(
                group: .efforts, title: $0.label, detail: nil, action: .setEffort($0.id),
                isCurrent: $0.id == form.effort)
        }
        let fast = Suggestion(
            group: .efforts, title: Phrase.fastMode, detail: Phrase.fastModeHint, action: .setFastMode(!form.fastMode),
            isCurrent: form.fastMode)
        return levels + (form.offersFastMode(among: models) ? [fast] : [])
    }

    /// A folder's completion stays open, so that typing can go on inside it.
    public static func files(_ paths: [String]) -> [Suggestion] {
        paths.map { path in
            let mention =
                path.contains(where: \.isWhitespace) ? "@\"\(path)\" " : "@\(path)" + (path.hasSuffix("/") ? "" : " ")
            return Suggestion(group: .files, title: path, detail: nil, action: .insert(mention))
        }
    }

    /// A lower rank is a better match. Nil means no match.
    private func rank(for text: String) -> Int? {
        let name = title.lowercased().drop { $0 == "/" }
        if text.isEmpty || name == text { return 0 }
        if name.hasPrefix(text) { return 1 }
        if name.contains(text) { return 2 }
        let description = "\(group.rawValue) \(detail ?? "")".lowercased()
        return text.count > 2 && description.contains(text) ? 3 : nil
    }
}

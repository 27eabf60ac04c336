import ILSPresentation
import ILSShared

extension DeepLink {
    /// `words` are the link's host and path as they were written, since a skill's id may have capitals.
    static func setupLink(_ words: [String], value: (String) -> String?) -> DeepLink? {
        let scope = ConfigScope.all.first { $0.rawValue == value("scope") } ?? .user
        return switch words.joined(separator: "/").lowercased() {
        case "skills": .destination(.skills)
        case "skills/new": .sheet(.newSkill, over: .skills)
        case "skills/search": .setup(.skillSearch(text: value("q") ?? ""))
        case "skills/preview": value("repo").map { .setup(.skillPreview(repository: $0, path: value("path") ?? "")) }
        case "mcp": .destination(.mcp)
        case "mcp/new": .sheet(.newMCPServer(scope), over: .mcp)
        case "plugins": .destination(.plugins)
        case "plugins/browse": .setup(.pluginOffers)
        case "plugins/marketplaces": .setup(.marketplaces)
        case "settings/edit": .sheet(.editor(.settings(scope)), over: .settings)
        case "settings/instructions": .sheet(.editor(.instructions(scope)), over: .settings)
        case "settings/values": .setup(.effectiveSettings)
        case "settings/permissions": .setup(.permissionRules)
        case "settings/hooks": .setup(.hooks)
        case "settings/subagents": .setup(.documents(.subagent))
        case "settings/memory": .setup(.documents(.memory))
        case "settings/trust": .setup(.trustedFolders)
        case "settings/github": .setup(.gitHubToken)
        case "changes": .destination(.changes)
        default: itemLink(words)
        }
    }

    private static func itemLink(_ words: [String]) -> DeepLink? {
        guard words.count >= 2 else { return nil }
        return switch (words[0].lowercased(), words.dropFirst(2).map { $0.lowercased() }) {
        case ("skills", []): .setup(.skill(id: words[1]))
        case ("skills", ["edit"]): .sheet(.editor(.skill(id: words[1])), over: .skills)
        case ("changes", []): .setup(.change(id: words[1].lowercased()))
        default: nil
        }
    }
}

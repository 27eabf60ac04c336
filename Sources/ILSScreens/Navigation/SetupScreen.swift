import ILSShared

/// A screen about Claude Code's configuration, pushed on top of a destination.
public enum SetupScreen: Hashable, Sendable {
    case skill(id: String)
    case skillSearch(text: String = "")
    /// The path is empty if only the repository is known.
    case skillPreview(repository: String, path: String)
    case pluginOffers
    case marketplaces
    case effectiveSettings
    case permissionRules
    case hooks
    case documents(SetupDocument.Kind)
    case trustedFolders
    case gitHubToken
    case change(id: String)

    /// Where Back leads when a link has opened it.
    var destination: Navigation.Destination {
        switch self {
        case .skill, .skillSearch, .skillPreview: .skills
        case .pluginOffers, .marketplaces: .plugins
        case .effectiveSettings, .permissionRules, .hooks, .documents, .trustedFolders, .gitHubToken: .settings
        case .change: .changes
        }
    }
}

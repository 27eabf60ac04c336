import ILSScreens
import SwiftUI

struct SetupScreenView: View {
    let screen: SetupScreen
    let workspace: Workspace

    var body: some View {
        switch screen {
        case .skill(let id): SkillView(id: id, workspace: workspace)
        case .skillSearch(let text): SkillSearchView(text: text, workspace: workspace)
        case .skillPreview(let repository, let path):
            SkillPreviewView(repository: repository, path: path, workspace: workspace)
        case .pluginOffers: PluginOffersView(workspace: workspace)
        case .marketplaces: MarketplacesView(workspace: workspace)
        case .effectiveSettings: EffectiveSettingsView(workspace: workspace)
        case .permissionRules: PermissionRulesView(workspace: workspace)
        case .trustedFolders: TrustedFoldersView(workspace: workspace)
        case .hooks: HooksView(workspace: workspace)
        case .documents(let kind): DocumentsView(kind: kind, workspace: workspace)
        case .gitHubToken: GitHubTokenView(workspace: workspace)
        case .change(let id): ChangeView(id: id, workspace: workspace)
        }
    }
}

/// A row that leads to a set-up screen.
struct SetupLink: View {
    let title: String
    let symbol: String
    let screen: SetupScreen

    var body: some View {
        NavigationLink(value: Navigation.Screen.setup(screen)) { Label(title, systemImage: symbol) }
            .listRowBackground(Theme.card)
    }
}

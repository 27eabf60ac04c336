import ClaudeCode
import Foundation

/// One part of a change, with all that it takes to reverse it. Its JSON is part of the format of `state.db`.
package enum ChangeStep: Codable, Sendable {
    /// The tracked part of a file. Nil means that there was, or is, no file.
    case file(ClaudeFile, before: Data?, after: Data?)
    /// A skill's folder. The folder that was there before has been moved to `keptAt`.
    case folder(path: String, keptAt: String?, isPresent: Bool)
    /// Only the plugins and marketplaces that differ.
    case plugins(before: PluginState, after: PluginState)
}

package struct PluginState: Codable, Equatable, Sendable {
    package var plugins: [InstalledPlugin] = []
    package var marketplaces: [KnownMarketplace] = []

    /// Those that the other lacks, or has in another version.
    func subtracting(_ other: PluginState) -> PluginState {
        PluginState(
            plugins: plugins.filter { plugin in
                !other.plugins.contains { $0.hasPlace(of: plugin) && $0.installPath == plugin.installPath }
            },
            marketplaces: marketplaces.filter { market in !other.marketplaces.contains { $0.name == market.name } })
    }
}

import Foundation
import HostSystem

/// One record of `known_marketplaces.json`.
package struct KnownMarketplace: Codable, Hashable, Sendable {
    package let name: String
    package let kind: String
    /// A repository, an address or a path.
    package let origin: String
    let ref: String?
    let folder: String
    package let lastUpdated: Date?

    /// What `claude plugin marketplace add` takes to add it again.
    package var source: String { origin + (ref.map { "#\($0)" } ?? "") }

    /// The path of the catalog. A marketplace that was added by its catalog's URL is stored as that one file.
    /// Blocks the calling thread.
    package var catalogPath: String { Files.isFolder(folder) ? "\(folder)/.claude-plugin/marketplace.json" : folder }
}

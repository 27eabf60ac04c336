import HostSystem
import ILSShared

/// What a marketplace offers.
package struct PluginCatalog: Sendable {
    package struct Offer: Sendable {
        package let name: String
        package let description: String?
        package let version: String?
        package let category: String?
        package let keywords: [String]
        /// Whether its files are in the marketplace's own repository.
        package let isBundled: Bool
    }

    package let description: String?
    package let offers: [Offer]

    /// Blocks the calling thread.
    package init(path: String) throws {
        guard Files.info(path) != nil else { throw SystemError("read \(path)") }
        let root = try readPluginFile(path)
        description = (root["description"] ?? root[["metadata", "description"]])?.string
        offers = (root["plugins"]?.elements ?? []).compactMap { entry in
            guard let name = entry["name"]?.string else { return nil }
            return Offer(
                name: name, description: entry["description"]?.string, version: entry["version"]?.string,
                category: entry["category"]?.string,
                keywords: ["keywords", "tags"].flatMap { entry[$0]?.strings ?? [] },
                isBundled: entry["source"]?.kind == .string)
        }
    }
}

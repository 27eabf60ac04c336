import Foundation
import HostSystem
import ILSCore
import ILSShared

/// The host keys that the user has confirmed, in a file of the data folder. It holds no secret.
package struct KnownHosts: Sendable {
    let path: String
    private let changing = AsyncLock()

    init(path: String) { self.path = path }

    package static func id(host: String, port: Int) -> String { Identifier.derived(from: "host:\(host):\(port)") }

    /// The most recently used comes first. A damaged file is an error, since treating it as empty would
    /// drop every pinned key.
    package func all() async throws -> [KnownHost] {
        try await offload {
            guard Files.info(path) != nil else { return [] }
            let json = Data(try Files.bytes(of: path))
            guard let hosts = try? WireFormat.decoder.decode([KnownHost].self, from: json) else {
                throw APIError(.conflict, "The saved host keys in \(path) cannot be read. Repair or delete that file.")
            }
            return hosts
        }
    }

    package func forget(_ id: String) async throws {
        let id = try Identifier.parse(id, as: "host id")
        try await change { hosts in
            guard hosts.contains(where: { $0.id == id }) else {
                throw APIError(.notFound, "There is no known host with this id.")
            }
            return hosts.filter { $0.id != id }
        }
    }

    package func remember(_ host: KnownHost) async throws {
        try await change { [host] + $0.filter { $0.id != host.id } }
    }

    private func change(_ edit: ([KnownHost]) throws -> [KnownHost]) async throws {
        try await changing.withLock {
            let json = Array(try WireFormat.encoder.encode(edit(try await all())))
            try await offload { try Files.replace(path, with: json) }
        }
    }
}

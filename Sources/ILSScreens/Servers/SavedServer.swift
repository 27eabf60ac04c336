import Foundation
import ILSShared

public struct SavedServer: Codable, Hashable, Identifiable, Sendable {
    /// The host that the server can be reached through by SSH.
    struct Login: Codable, Hashable {
        let profileID: UUID
        /// This phone's device id on the server. If a host's `ils` lists it, that host is this server.
        let deviceID: String
    }

    public let id: UUID
    /// Where it was paired: an HTTP address, or `ssh://user@host`.
    public let address: URL
    public let name: String
    var login: Login?
    /// The server's own id, by which links name it.
    var machineID: String?
    var lastSeenAt: Date?
    /// Nil while the address of the pairing is the only one.
    private var book: AddressBook?

    init(id: UUID, address: URL, name: String) { (self.id, self.address, self.name) = (id, address, name) }

    public var label: String { address.absoluteString }

    var tokenKey: String { "token.\(id.uuidString)" }
    var wasPairedBySSH: Bool { address.scheme == "ssh" }

    var addresses: AddressBook {
        get { book ?? AddressBook(pairedAt: wasPairedBySSH ? nil : address) }
        set { book = newValue }
    }

    /// Keeps the addresses and the SSH host that the user added before pairing again.
    mutating func keepWays(of earlier: SavedServer) {
        book = earlier.book
        login = earlier.login
    }
}

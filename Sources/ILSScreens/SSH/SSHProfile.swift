import Foundation
import ILSPresentation

/// A host to log in to. It holds no secret.
public struct SSHProfile: Codable, Hashable, Identifiable, Sendable {
    public enum Method: String, Codable, CaseIterable, Sendable {
        case password, key

        public var label: String { self == .password ? "Password" : "SSH key" }
    }

    public internal(set) var id = UUID()
    var name = ""
    var host = ""
    var port = 22
    var username = ""
    var method = Method.password
    public internal(set) var forwards: [PortForward] = []
    /// Whether terminals run inside tmux where the host has it.
    var usesTmux = true
    /// When it was last edited, in seconds since 1970. Of two phones' edits the later one wins.
    var edited = 0.0
    // This property and the next are not synced to other phones.
    var keyID: UUID?
    var lastConnected: Date?

    public var title: String { name.isEmpty ? host : name }
    public var login: String { SSHWording.login(username: username, host: host, port: port) }

    var address: String { SSHWording.address(host: host, port: port) }
    var passwordKey: String { "ssh.password.\(id.uuidString)" }
}

/// A port on the phone that leads to `host:port` as the SSH host sees it.
public struct PortForward: Codable, Hashable, Identifiable, Sendable {
    let localPort: Int
    let host: String
    let port: Int

    public var id: Int { localPort }
    public var label: String { "\(localPort) → \(host.contains(":") ? "[\(host)]" : host):\(port)" }
}

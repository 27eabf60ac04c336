import Foundation

/// Asks the server to log in to another host. It uses the secrets once and does not keep them.
package struct SSHConnectRequest: Codable, Sendable {
    package struct Method: OpenName {
        package let rawValue: String
        package init(rawValue: String) { self.rawValue = rawValue }

        package static let password = Self(rawValue: "password")
        package static let sshKey = Self(rawValue: "sshKey")
    }

    package var host: String
    /// 22 unless given.
    package var port: Int?
    package var username: String
    package var authMethod: Method
    /// The password, or the text of the private key.
    package var credential: String
    package var passphrase: String?
    /// The fingerprint from a `hostKeyUnknown` or `hostKeyChanged` error, once the user has confirmed it.
    package var hostKey: String?

    package init(
        host: String, port: Int? = nil, username: String, authMethod: Method, credential: String,
        passphrase: String? = nil, hostKey: String? = nil
    ) {
        self.host = host
        self.port = port
        self.username = username
        self.authMethod = authMethod
        self.credential = credential
        self.passphrase = passphrase
        self.hostKey = hostKey
    }
}

/// An open SSH connection from the server to another host.
package struct RemoteLogin: Codable, Hashable, Sendable {
    package struct ServerInfo: Codable, Hashable, Sendable {
        package var claudeInstalled: Bool
        package var claudeVersion: String?
        /// Where Claude Code keeps its files on that host: `claude` and `settings`.
        package var configPaths: [String: String]

        package init(claudeVersion: String?, configPaths: [String: String]) {
            self.claudeInstalled = claudeVersion != nil
            self.claudeVersion = claudeVersion
            self.configPaths = configPaths
        }
    }

    package var sessionId: String
    package var host: String
    package var port: Int
    package var username: String
    package var serverInfo: ServerInfo

    package init(sessionId: String, host: String, port: Int, username: String, serverInfo: ServerInfo) {
        self.sessionId = sessionId
        self.host = host
        self.port = port
        self.username = username
        self.serverInfo = serverInfo
    }
}

/// A host whose key the server has pinned.
package struct KnownHost: Codable, Hashable, Identifiable, Sendable {
    package var id: String
    package var host: String
    package var port: Int
    /// The key's SHA256 fingerprint.
    package var hostKey: String
    /// The user name of the last login.
    package var username: String
    package var authMethod: SSHConnectRequest.Method
    package var lastConnected: Date

    package init(
        id: String, host: String, port: Int, hostKey: String, username: String, authMethod: SSHConnectRequest.Method,
        lastConnected: Date
    ) {
        self.id = id
        self.host = host
        self.port = port
        self.hostKey = hostKey
        self.username = username
        self.authMethod = authMethod
        self.lastConnected = lastConnected
    }
}

package struct DisconnectRequest: Codable, Sendable {
    /// Without it, every login that the asking device made ends.
    package var sessionId: String?

    package init(sessionId: String?) { self.sessionId = sessionId }
}

package struct Disconnection: Codable, Sendable {
    /// How many logins ended.
    package var disconnected: Int

    package init(_ disconnected: Int) { self.disconnected = disconnected }
}

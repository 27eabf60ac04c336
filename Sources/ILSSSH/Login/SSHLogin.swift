import Foundation

/// Where to log in, as whom, and which machine to trust.
package struct SSHLogin: Sendable {
    package var host: String
    package var port: Int
    package var username: String
    package var credential: SSHCredential
    /// The fingerprint (`SHA256:…`) that the user has confirmed. Without one, connecting stops at `hostKeyUnknown`.
    package var hostKey: String?
    /// Answers what the server asks beyond the credential, such as a one-time code: one answer for each prompt.
    /// What it throws ends the login and is thrown again. The time that it takes does not count towards `timeout`.
    package var answer: (@Sendable (SSHChallenge) async throws -> [String])?
    /// How long the host may take over each step of connecting, and later over each request.
    package var timeout: Duration = .seconds(20)
    /// How often a keep-alive is sent to an idle server. Three intervals without a reply end the connection.
    package var keepAlive: Duration = .seconds(15)

    package init(host: String, port: Int = 22, username: String, credential: SSHCredential, hostKey: String? = nil) {
        self.host = host
        self.port = port
        self.username = username
        self.credential = credential
        self.hostKey = hostKey
    }
}

package enum SSHCredential: Sendable {
    /// Also answers a server that asks for the password through keyboard-interactive.
    case password(String)
    case key(SSHPrivateKey, passphrase: String? = nil)
    /// Every prompt goes to `SSHLogin.answer`.
    case interactive
}

extension SSHCredential: CustomStringConvertible, CustomReflectable {
    /// Names the kind only, so that no log can hold a secret.
    package var description: String {
        switch self {
        case .password: "password"
        case .key: "key"
        case .interactive: "interactive"
        }
    }

    package var customMirror: Mirror { Mirror(self, children: []) }
}

/// One round of keyboard-interactive questions. Its text comes from the server.
package struct SSHChallenge: Equatable, Sendable {
    package struct Prompt: Equatable, Sendable {
        package let text: String
        /// Whether the answer should be hidden while it is typed.
        package let isSecret: Bool
    }

    package let title: String
    package let instruction: String
    package let prompts: [Prompt]
}

extension SSHLogin {
    /// Without the spaces that pasting adds, or the brackets around an IPv6 address.
    func validated() throws(SSHError) -> SSHLogin {
        var login = self
        login.host = try Self.validated(host: host, port: port)
        login.username = username.trimmed
        login.hostKey = hostKey.map(\.trimmed).flatMap { $0.isEmpty ? nil : $0 }
        guard !login.username.isEmpty, login.username.utf8.allSatisfy({ $0 >= 0x20 }) else {
            throw .invalidInput("Enter the user name that you have on the host.")
        }
        if case .key(let key, let passphrase) = credential, key.needsPassphrase, passphrase?.isEmpty != false {
            throw .passphraseNeeded
        }
        return login
    }

    static func validated(host: String, port: Int) throws(SSHError) -> String {
        guard (1...65535).contains(port) else { throw .invalidInput("A port is a number from 1 to 65535.") }
        let name = host.trimmingCharacters(in: .whitespacesAndNewlines.union(["[", "]"]))
        guard !name.isEmpty, name.utf8.allSatisfy({ $0 > 0x20 }), !name.contains(where: "@/]".contains),
            name.filter({ $0 == ":" }).count != 1
        else { throw .invalidInput("Enter the host's name or address alone, without a user name or port.") }
        return name
    }
}

extension String {
    var trimmed: String { trimmingCharacters(in: .whitespacesAndNewlines) }
}

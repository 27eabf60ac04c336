import ClaudeCode
import Foundation
import ILSPresentation
import ILSSSH
import ILSShared

extension SSHLogin {
    init(_ request: SSHConnectRequest) throws {
        let form = SSHLoginForm(host: request.host, port: "\(request.port ?? 22)", username: request.username)
        if let problem = form.problem { throw APIError(.validation, problem) }
        self.init(
            host: form.hostName, port: form.portNumber ?? 22, username: form.user,
            credential: try SSHCredential(request))
    }
}

extension SSHCredential {
    fileprivate init(_ request: SSHConnectRequest) throws {
        guard [.password, .sshKey].contains(request.authMethod) else {
            throw APIError(.validation, "The authMethod must be password or sshKey.")
        }
        guard !request.credential.isEmpty else {
            let secret = request.authMethod == .password ? "password" : "private key"
            throw APIError(.validation, "The credential is empty. Enter the \(secret).")
        }
        do {
            let passphrase = request.passphrase.flatMap { $0.isEmpty ? nil : $0 }
            self =
                request.authMethod == .password
                ? .password(request.credential) : .key(try SSHPrivateKey(request.credential), passphrase: passphrase)
        } catch {
            throw APIError(.validation, error.errorDescription ?? "The credential is no private key.")
        }
    }
}

extension APIError {
    /// A refused SSH login is not reported as 401, which would tell a client that its own token has stopped working.
    package init(_ error: SSHError, reaching login: SSHLogin, isPinned: Bool) {
        let reason = error.errorDescription ?? "The login failed."
        switch error {
        case .hostKeyChanged(let fingerprint) where isPinned:
            self.init(.hostKeyChanged, SSHWording.changedKey(host: login.host, port: login.port), hostKey: fingerprint)
        case .hostKeyUnknown(let fingerprint), .hostKeyChanged(let fingerprint):
            self.init(.hostKeyUnknown, SSHWording.unknownKey(host: login.host, port: login.port), hostKey: fingerprint)
        case .invalidInput, .invalidKey, .passphraseNeeded, .wrongPassphrase: self.init(.validation, reason)
        case .loginRefused: self.init(.forbidden, reason)
        default: self.init(.upstream, reason)
        }
    }
}

extension RemoteLogin.ServerInfo {
    /// A host that runs no commands counts as one without Claude Code.
    init(askedOver connection: SSHConnection) async {
        let result = try? await connection.run(
            "sh -l", input: Data(RemoteInstallation.script.utf8), timeout: .seconds(10))
        let found = RemoteInstallation(scriptOutput: result?.text ?? "")
        self.init(claudeVersion: found.version, configPaths: found.configPaths)
    }
}

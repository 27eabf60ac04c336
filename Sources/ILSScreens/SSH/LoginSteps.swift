import ILSPresentation
import ILSSSH

/// Logs in to one host: confirms its key, finds or asks for the secret, and passes on the host's own questions.
@MainActor
final class LoginSteps {
    /// A password or passphrase that was typed, so that a reconnect need not ask again. It is only in memory.
    var typed: String? { didSet { saveAs = nil } }
    /// Where to save that, once it has worked.
    private var saveAs: String?
    private unowned let ssh: SSHModel

    init(in ssh: SSHModel) { self.ssh = ssh }

    func logIn(to profile: SSHProfile) async throws -> SSHConnection {
        if ssh.profiles.hostKey(of: profile) == nil { try await confirmHostKey(of: profile) }
        do {
            let connection =
                try await profile.method == .key
                ? logInWithKey(to: profile) : connect(to: profile, with: password(for: profile))
            if let key = saveAs.take() { try ssh.platform.secrets.setSecret(typed, for: key) }
            return connection
        } catch SSHError.hostKeyChanged(let fingerprint) {
            throw SSHError.loginRefused(
                SSHWording.changedKey(host: profile.host, port: profile.port)
                    + " Its new fingerprint is `\(fingerprint)`.")
        } catch let error as SSHError where !error.isTemporary {
            typed = nil
            throw error
        }
    }

    /// Without a confirmed key, connecting stops before any credential is sent.
    private func confirmHostKey(of profile: SSHProfile) async throws {
        do {
            try await connect(to: profile, with: .interactive).close()
        } catch SSHError.hostKeyUnknown(let fingerprint) {
            try await ssh.questions.ask(LoginQuestion(hostKey: fingerprint, of: profile))
            // If a concurrent login to this host has confirmed a key, that key is kept.
            if ssh.profiles.hostKey(of: profile) == nil { ssh.profiles.setHostKey(fingerprint, of: profile) }
        }
    }

    private func password(for profile: SSHProfile) async throws -> SSHCredential {
        let isSaved = ssh.profiles[profile.id]?.login == profile.login
        let saved = try await ssh.lock.secret(for: profile.passwordKey)
        if let known = typed ?? (isSaved ? saved : nil) { return known.isEmpty ? .interactive : .password(known) }
        let advice = "Enter your password, or leave it empty to answer the host's own questions."
        try await ask(LoginQuestion(secret: "Password", text: advice, of: profile), toSaveAs: profile.passwordKey)
        return try await password(for: profile)
    }

    private func logInWithKey(to profile: SSHProfile) async throws -> SSHConnection {
        guard let saved = ssh.keys[profile.keyID], let text = try await ssh.lock.secret(for: saved.secretKey) else {
            throw SSHError.invalidKey("The key for \(profile.title) is not on this phone. Choose one under Edit.")
        }
        let key = try SSHPrivateKey(text)
        var passphrase = try await ssh.lock.secret(for: saved.passphraseKey)
        var advice = "Enter the passphrase of the key \(saved.name)."
        while true {
            if key.needsPassphrase, typed ?? passphrase == nil {
                let question = LoginQuestion(secret: "Passphrase", text: advice, of: profile)
                try await ask(question, toSaveAs: saved.passphraseKey)
            }
            do {
                return try await connect(to: profile, with: .key(key, passphrase: typed ?? passphrase))
            } catch SSHError.wrongPassphrase where key.needsPassphrase,
                SSHError.passphraseNeeded where key.needsPassphrase
            {
                (typed, passphrase, advice) = (nil, nil, "That passphrase does not unlock \(saved.name). Try again.")
            }
        }
    }

    private func ask(_ question: LoginQuestion, toSaveAs key: String) async throws {
        typed = try await ssh.questions.ask(question).first
        saveAs = question.saves && typed != "" ? key : nil
    }

    private func connect(to profile: SSHProfile, with credential: SSHCredential) async throws -> SSHConnection {
        var login = SSHLogin(
            host: profile.host, port: profile.port, username: profile.username, credential: credential,
            hostKey: ssh.profiles.hostKey(of: profile))
        login.answer = { [questions = ssh.questions] in try await questions.ask(LoginQuestion($0, of: profile)) }
        return try await SSHConnection.connect(login)
    }
}

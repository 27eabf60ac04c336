import Foundation

#if os(iOS)
    import CSSH2
#else
    import CLibSSH2
#endif

/// Logs in to a host whose key has been checked.
struct Authentication {
    let session: Session
    let login: SSHLogin

    func run() async throws {
        guard var methods = try await offeredMethods() else { return }
        switch login.credential {
        case .key(let key, let passphrase):
            try require("publickey", in: methods)
            if try await send(key, passphrase: passphrase) { return }
            // A host that takes the key but wants a second factor stops offering keys.
            methods = (try? await offeredMethods()) ?? methods
            if methods.contains("publickey") { throw refusal(of: key) }
            if try await converse(methods, password: nil) { return }
            throw SSHError.loginRefused("The host took the key, but not the password or code that it also requires.")
        case .password(let password):
            if methods.contains("password") {
                if try await send(password) { return }
                methods = (try? await offeredMethods()) ?? methods
            } else {
                try require("keyboard-interactive", in: methods)
            }
            // A second try helps only if the host asks for something more.
            let mayHelp = !methods.contains("password") || login.answer != nil
            if mayHelp, methods.contains("keyboard-interactive"), try await converse(methods, password: password) {
                return
            }
            throw SSHError.loginRefused("The host did not accept this user name and password.")
        case .interactive:
            if !methods.contains("password") { try require("keyboard-interactive", in: methods) }
            if try await converse(methods, password: nil) { return }
            throw SSHError.loginRefused("The host did not accept this user name and these answers.")
        }
    }

    /// The authentication methods that the host offers. Nil if it accepted the user without any, as Tailscale SSH does.
    private func offeredMethods() async throws -> [String]? {
        let methods = try await session.perform(timeout: login.timeout) { () -> [String]? in
            if let list = libssh2_userauth_list(session.library, login.username, login.username.byteCount) {
                return String(cString: list).components(separatedBy: ",")
            }
            if libssh2_userauth_authenticated(session.library) != 0 { return [] }
            guard libssh2_session_last_errno(session.library) == LIBSSH2_ERROR_EAGAIN else { throw Session.lost }
            return nil
        }
        return methods.isEmpty ? nil : methods
    }

    private func require(_ method: String, in methods: [String]) throws(SSHError) {
        if methods.contains(method) { return }
        throw .loginRefused(
            method == "publickey"
                ? "The host does not take keys. Log in with a password."
                : "The host does not take passwords. Log in with a key.")
    }

    private func send(_ password: String) async throws -> Bool {
        let result = try await attempt {
            libssh2_userauth_password_ex(
                $0, login.username, login.username.byteCount, password, password.byteCount, nil)
        }
        guard result != LIBSSH2_ERROR_PASSWORD_EXPIRED else {
            throw SSHError.loginRefused("This password has expired. Change it on the host first.")
        }
        return result == 0
    }

    private func send(_ key: SSHPrivateKey, passphrase: String?) async throws -> Bool {
        let (user, text) = (login.username, key.text)
        // Given no passphrase at all, OpenSSL would ask for one on the process's own terminal.
        let result = try await attempt {
            libssh2_userauth_publickey_frommemory(
                $0, user, user.utf8.count, nil, 0, text, text.utf8.count, passphrase ?? "")
        }
        switch result {
        case 0: return true
        case LIBSSH2_ERROR_AUTHENTICATION_FAILED, LIBSSH2_ERROR_PUBLICKEY_UNVERIFIED, LIBSSH2_ERROR_METHOD_NONE:
            return false
        // Each version of libssh2 has its own code for a key that it cannot open.
        default: throw key.needsPassphrase ? SSHError.wrongPassphrase : SSHPrivateKey.damaged
        }
    }

    private func refusal(of key: SSHPrivateKey) -> SSHError {
        let refused =
            "The host did not accept this key for \(login.username). Its public key must be in ~/.ssh/authorized_keys there."
        let cause =
            "RSA keys need libssh2 1.11, and this is \(SSHConnection.libraryVersion), which signs them only with SHA-1. "
            + "Use an Ed25519 or ECDSA key, or update libssh2."
        if !SSHConnection.supportsRSA, key.kind == .rsa { return .unsupported(cause) }
        return .loginRefused(SSHConnection.supportsRSA || key.kind != nil ? refused : "\(refused) Also, \(cause)")
    }

    /// Runs keyboard-interactive authentication.
    private func converse(_ methods: [String], password: String?) async throws -> Bool {
        guard methods.contains("keyboard-interactive") else {
            guard methods.contains("password"), let answer = login.answer else { return false }
            let challenge = SSHChallenge(
                title: "", instruction: "", prompts: [.init(text: "Password:", isSecret: true)])
            return try await send(answer(challenge).first ?? "")
        }
        let prompter = Prompter(password: password, answer: login.answer)
        session.post { session.prompter = prompter }
        return try await withTaskCancellationHandler {
            do {
                return try await attempt { Prompter.converse(in: $0, as: login.username) } == 0
            } catch {
                throw prompter.failure ?? error
            }
        } onCancel: {
            prompter.cancel()
        }
    }

    private func attempt(_ call: @escaping @Sendable (OpaquePointer) -> Int32) async throws -> Int32 {
        try await session.perform(timeout: login.timeout) {
            let result = call(session.library)
            if result != 0, session.isFatal(result) { throw Session.lost }
            return result == LIBSSH2_ERROR_EAGAIN ? nil : result
        }
    }
}

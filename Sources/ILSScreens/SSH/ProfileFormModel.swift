import Foundation
import ILSPresentation
import ILSSSH
import Observation

/// The form for a host: to save one, or to connect to one.
@MainActor @Observable
public final class ProfileFormModel: Identifiable {
    public var name: String
    public var login: SSHLoginForm
    public var method: SSHProfile.Method
    /// Only what is typed. A saved password is never shown.
    public var password = ""
    public var keyID: UUID?
    public var usesTmux: Bool
    public private(set) var forwards: [PortForward]
    public var newForward = ForwardForm()
    public var isAskingToLeave = false
    public var keyForm: KeyFormModel?
    public private(set) var problem: String?
    public let confirmation = Confirmation()
    public let isNew: Bool

    private var hasForgottenPassword = false
    private let original: SSHProfile
    private let ssh: SSHModel

    init(_ profile: SSHProfile?, in ssh: SSHModel) {
        let start = profile ?? SSHProfile()
        (original, isNew, self.ssh) = (start, profile == nil, ssh)
        login = SSHLoginForm(host: start.host, port: String(start.port), username: start.username)
        (name, method, usesTmux, forwards) = (start.name, start.method, start.usesTmux, start.forwards)
        keyID = (ssh.keys[start.keyID] ?? (profile == nil ? ssh.keys.all.last : nil))?.id
    }

    public var keys: [SavedKey] { ssh.keys.all }

    public var hasSavedPassword: Bool { !hasForgottenPassword && ssh.profiles.hasPassword(entered) }
    public var hasUnsavedChanges: Bool { entered != original || !password.isEmpty || !newForward.isEmpty }
    public var hostKey: String? { ssh.profiles.hostKey(of: entered) }

    public var passwordNote: String {
        hasSavedPassword
            ? "A password is saved in the Keychain. Type another to replace it."
            : "It is kept in this phone's Keychain. Leave it empty to be asked."
    }

    public func addKey() { keyForm = KeyFormModel(in: ssh) { [weak self] key in self?.keyID = key.id } }

    public func addForward() {
        do {
            forwards.append(try newForward.forward(beside: forwards))
            (newForward, problem) = (ForwardForm(), nil)
        } catch {
            problem = error.sentence
        }
    }

    public func remove(_ forward: PortForward) { forwards.removeAll { $0 == forward } }

    public func forgetPassword() {
        do {
            try ssh.profiles.setPassword(nil, of: original)
            ssh.link(to: original.id)?.useTypedPassword(nil)
            hasForgottenPassword = true
        } catch {
            problem = error.sentence
        }
    }

    public func askToForgetHostKey() {
        let profile = entered
        confirmation.ask(
            "Forget the key of \(profile.address)? Do this only if you know why it has changed.",
            button: SSHWording.forgetKey
        ) { [ssh] in ssh.profiles.setHostKey(nil, of: profile) }
    }

    public func cancel() { if hasUnsavedChanges { isAskingToLeave = true } else { ssh.form = nil } }

    public func save() {
        // Also includes a forward that was typed but not yet added.
        problem = nil
        if !newForward.isEmpty { addForward() }
        guard problem == nil else { return }
        do {
            let profile = try checked()
            try ssh.profiles.save(profile, password: typedPassword)
            let link = ssh.link(to: profile)
            if typedPassword != nil { link.useTypedPassword(nil) }
            link.tryAgain()
            ssh.form = nil
        } catch {
            problem = error.sentence
        }
    }

    var typedPassword: String? { method == .password && !password.isEmpty ? password : nil }

    func checked() throws -> SSHProfile {
        if let problem = login.problem { throw SSHError.invalidInput(problem) }
        if method == .key, ssh.keys[keyID] == nil { throw SSHError.invalidInput("Choose a key, or add one.") }
        return entered
    }

    private var entered: SSHProfile {
        var profile = original
        (profile.host, profile.port, profile.username) = (login.hostName, login.portNumber ?? 22, login.user)
        profile.name = name.trimmingCharacters(in: .whitespacesAndNewlines)
        (profile.method, profile.keyID) = (method, method == .key ? keyID : nil)
        (profile.usesTmux, profile.forwards) = (usesTmux, forwards)
        return profile
    }
}

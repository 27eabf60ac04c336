import Foundation
import ILSPresentation
import ILSSSH
import Observation

/// A prompt that the user must answer during an SSH login.
@MainActor @Observable
public final class LoginQuestion: Identifiable {
    public struct Field: Identifiable, Sendable {
        public let id: Int
        public let label: String
        public let isSecret: Bool
        public var answer = ""
    }

    public let title: String
    public let text: String
    public let button: String
    public private(set) var fingerprint: String?
    public var fields: [Field] = []
    /// Whether the answer can be saved in the Keychain.
    public private(set) var offersToSave = false
    public var saves = false

    private let replies = AsyncStream<Bool>.makeStream()

    init(hostKey: String, of profile: SSHProfile) {
        (title, button) = (SSHWording.unknownKeyTitle, SSHWording.trustKey)
        text = SSHWording.unknownKey(host: profile.host, port: profile.port)
        fingerprint = hostKey
    }

    init(secret label: String, text: String, of profile: SSHProfile) {
        (title, self.text, button) = (profile.login, text, "Log in")
        fields = [Field(id: 0, label: label, isSecret: true)]
        offersToSave = true
    }

    /// The title is ours, so that a host cannot pose as the app or as another host.
    init(_ challenge: SSHChallenge, of profile: SSHProfile) {
        (title, button) = ("\(profile.login) asks", "Continue")
        text = Wording.oneLine("\(challenge.title) \(challenge.instruction)", limit: 500)
        fields = challenge.prompts.enumerated().map {
            Field(id: $0, label: Wording.oneLine($1.text, limit: 200), isSecret: $1.isSecret)
        }
    }

    /// Return in the last field confirms.
    public func submit(_ field: Field) { if field.id == fields.last?.id { confirm() } }
    public func confirm() { replies.continuation.yield(true) }
    public func cancel() { replies.continuation.yield(false) }

    fileprivate func reply() async -> Bool {
        for await isConfirmed in replies.stream { return isConfirmed }
        return false
    }
}

/// The questions of all logins, shown one at a time.
@MainActor @Observable
public final class LoginQuestions {
    private var waiting: [LoginQuestion] = []

    public var current: LoginQuestion? { waiting.first }

    /// One answer for each field. It throws if the user declines.
    @discardableResult
    func ask(_ question: LoginQuestion) async throws -> [String] {
        waiting.append(question)
        defer { waiting.removeAll { $0 === question } }
        guard await question.reply() else { throw SSHError.loginRefused("The login was cancelled.") }
        return question.fields.map(\.answer)
    }
}

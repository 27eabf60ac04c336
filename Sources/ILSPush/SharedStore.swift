import Foundation
import ILSShared

/// Where tokens, passwords and keys are kept. On a phone this is the Keychain.
public protocol SecretStore: Sendable {
    func secret(for key: String) throws -> String?
    func setSecret(_ secret: String?, for key: String) throws
}

/// All that the app shares with its extensions: the keys of pushes, and what the widget shows. They get no token.
public struct SharedStore: Sendable {
    private let secrets: any SecretStore

    public init(_ secrets: any SecretStore) { self.secrets = secrets }

    public var glance: Glance {
        let stored = try? secrets.secret(for: "glance")
        return stored.flatMap { try? WireFormat.decoder.decode(Glance.self, from: Data($0.utf8)) } ?? Glance()
    }

    /// Decrypts a push for the screen, and notes its counts for the widget.
    public func receive(_ push: SealedPush?) -> PushContent {
        guard let push, let message = open(push) else { return .plain }
        changeGlance { $0.note(message.work, of: push.keyName, at: message.sentAt) }
        let glance = glance
        var content = PushContent(title: message.title, body: message.body)
        (content.category, content.thread) = (PushAction.category(of: message.actions), message.sessionId ?? "")
        content.subtitle = glance.machines.count > 1 ? glance.machines.first { $0.id == push.keyName }?.name ?? "" : ""
        content.badge = glance.needs
        return content
    }

    package func open(_ push: SealedPush) -> PushMessage? {
        (try? storedKey(named: push.keyName)).flatMap { try? push.open(with: $0) }
    }

    /// Made at first use.
    package func key(named name: String) throws -> Data {
        if let stored = try storedKey(named: name) { return stored }
        let key = Data((0..<32).map { _ in UInt8.random(in: .min ... .max) })
        try secrets.setSecret(key.base64EncodedString(), for: "push.\(name)")
        return key
    }

    package func forget(_ name: String) {
        try? secrets.setSecret(nil, for: "push.\(name)")
        changeGlance { $0.machines.removeAll { $0.id == name } }
    }

    package func changeGlance(_ change: (inout Glance) -> Void) {
        var changed = glance
        change(&changed)
        try? secrets.setSecret(String(decoding: WireFormat.encoder.encode(changed), as: UTF8.self), for: "glance")
    }

    private func storedKey(named name: String) throws -> Data? {
        try secrets.secret(for: "push.\(name)").flatMap { Data(base64Encoded: $0) }
    }
}

import Foundation

/// The key with which the server signs for Apple's push service. It is never sent back.
package struct APNsKey: Codable, Equatable, Sendable {
    /// The text of the `.p8` file.
    package var key: String
    package var keyId: String
    package var teamId: String

    package init(key: String, keyId: String, teamId: String) {
        (self.key, self.keyId, self.teamId) = (key, keyId, teamId)
    }
}

/// Where Apple reaches one installation of the iPhone app, and how to encrypt for it.
package struct APNsRegistration: Codable, Equatable, Sendable {
    package enum Environment: String, Codable, Sendable { case sandbox, production }

    /// In hexadecimal, like `activityToken`.
    package var token: String
    package var environment: Environment
    /// The app's bundle id.
    package var topic: String
    /// 32 bytes for AES-GCM. The app has one key for each server, so that none can speak for another.
    package var key: Data
    /// It comes back with each push, so that the app knows which key to use.
    package var keyName: String
    /// Present while a Live Activity shows this server's work.
    package var activityToken: String?

    package init(token: String, environment: Environment, topic: String, key: Data, keyName: String) {
        (self.token, self.environment, self.topic, self.key, self.keyName) = (token, environment, topic, key, keyName)
    }
}

/// Native push, once the server has a key.
package struct APNsStatus: Codable, Equatable, Sendable {
    package var keyId: String
    package var teamId: String
    /// The names of the devices that have registered.
    package var devices: [String]
    /// Why Apple refused the key when it was last used.
    package var problem: String?

    package init(keyId: String, teamId: String, devices: [String], problem: String?) {
        (self.keyId, self.teamId, self.devices, self.problem) = (keyId, teamId, devices, problem)
    }
}

/// What a machine's sessions are doing. It has only counts and a time, since Apple can read it in a Live Activity.
public struct WorkSummary: Codable, Hashable, Sendable {
    public var working = 0
    /// Sessions that wait for an answer.
    public var waiting = 0
    public var unread = 0
    /// When the present stretch of work began, in seconds since 1970.
    public var since: Int?

    public var isBusy: Bool { working + waiting > 0 }

    package init() {}
}

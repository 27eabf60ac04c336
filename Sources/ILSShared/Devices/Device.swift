import Foundation

/// A phone, browser or program that holds a token.
public struct Device: Codable, Hashable, Identifiable, Sendable {
    public var id: String
    public var name: String
    public var createdAt: Date
    /// When it last made a request, to the minute.
    public var lastSeenAt: Date?
    /// In a list of devices, whether this is the device that made the request.
    public var isCurrent: Bool?
    /// The id of the device whose pairing code it used. Revoking that one revokes this one too.
    public var invitedBy: String?
    /// Whether it is another ILS server, whose token opens only what a link needs.
    public var isLink: Bool?

    package init(id: String, name: String, createdAt: Date, lastSeenAt: Date?) {
        self.id = id
        self.name = name
        self.createdAt = createdAt
        self.lastSeenAt = lastSeenAt
    }
}

/// A new device's credentials. The server keeps only a hash, so the token cannot be asked for again.
public struct Pairing: Codable, Sendable {
    public var token: String
    public var deviceId: String

    package init(token: String, deviceId: String) {
        self.token = token
        self.deviceId = deviceId
    }
}

package struct PairingRequest: Codable, Sendable {
    package var code: String
    package var deviceName: String
    package var isLink: Bool?

    package init(code: String, deviceName: String) {
        self.code = code
        self.deviceName = deviceName
    }
}

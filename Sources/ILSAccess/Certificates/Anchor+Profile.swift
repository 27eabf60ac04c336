import Cryptography
import Foundation

extension CertificateAuthority.Anchor {
    /// The root as a configuration profile for an iPhone or iPad.
    package func profile(serverName: String) throws -> Data {
        let (digest, name) = (Digest.sha256(rootDER), "ILS on \(serverName)")
        let root = Payload(type: "com.apple.security.root", id: digest.prefix(16), name: name, content: Data(rootDER))
        var profile = Payload(type: "Configuration", id: digest.suffix(16), name: name, content: [root])
        profile.description = "Lets this device trust ILS on your own network, and no site on the internet."
        // `PropertyListSerialization` refuses arrays when Foundation is linked statically, as in a release build.
        let encoder = PropertyListEncoder()
        encoder.outputFormat = .xml
        return try encoder.encode(profile)
    }
}

/// A configuration profile, or one of its parts.
private struct Payload<Content: Encodable>: Encodable {
    let version = 1
    let type, uuid, identifier, name: String
    let content: Content
    var description: String?

    init(type: String, id: ArraySlice<UInt8>, name: String, content: Content) {
        uuid = Array(id).withUnsafeBytes { UUID(uuid: $0.loadUnaligned(as: uuid_t.self)) }.uuidString
        identifier = "app.ils.certificate.\(uuid)"
        (self.type, self.name, self.content) = (type, name, content)
    }

    enum CodingKeys: String, CodingKey {
        case version = "PayloadVersion"
        case type = "PayloadType"
        case uuid = "PayloadUUID"
        case identifier = "PayloadIdentifier"
        case name = "PayloadDisplayName"
        case content = "PayloadContent"
        case description = "PayloadDescription"
    }
}

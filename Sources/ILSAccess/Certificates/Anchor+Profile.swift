import Cryptography
import Foundation

extension CertificateAuthority.Anchor {
    /// The root as a configuration profile for an iPhone or iPad.
    package func profile(serverName: String) throws -> Data {
        let digest = Digest.sha256(rootDER)
        func payload(_ type: String, id: ArraySlice<UInt8>) -> [String: Any] {
            let uuid = Array(id).withUnsafeBytes { UUID(uuid: $0.loadUnaligned(as: uuid_t.self)) }.uuidString
            return [
                "PayloadType": type, "PayloadVersion": 1, "PayloadIdentifier": "app.ils.certificate.\(uuid)",
                "PayloadUUID": uuid, "PayloadDisplayName": "ILS on \(serverName)",
            ]
        }
        var root = payload("com.apple.security.root", id: digest.prefix(16))
        root["PayloadContent"] = Data(rootDER)
        var profile = payload("Configuration", id: digest.suffix(16))
        profile["PayloadContent"] = [root]
        profile["PayloadDescription"] = "Lets this device trust ILS on your own network, and no site on the internet."
        return try PropertyListSerialization.data(fromPropertyList: profile, format: .xml, options: 0)
    }
}

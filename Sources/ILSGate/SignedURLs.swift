import Cryptography
import Foundation
import HTTPServer
import ILSCore
import ILSShared

/// Lets a browser without a cookie load a picture or a download, to which it cannot add a header. A signature opens one
/// address, for a GET, for a minute, while its device is paired.
package struct SignedURLs: Sendable {
    private static let field = "signature"
    private static let lifetime: TimeInterval = 60

    private let key = SecureRandom.bytes(32)
    private let clock: any TimeSource

    init(clock: any TimeSource) { self.clock = clock }

    /// The value of the query's `signature` field. The path is percent-encoded.
    package func signature(path: String, query: [String: String], for device: Device) -> String {
        signature(
            path: path, query: query, deviceID: device.id,
            expiry: Int((clock.now + Self.lifetime).timeIntervalSince1970))
    }

    func deviceID(for request: HTTPRequest) -> String? {
        guard request.method == "GET", !request.asksForWebSocket, let given = request.query[Self.field] else {
            return nil
        }
        let parts = given.split(separator: ".").map(String.init)
        guard parts.count == 3, let expiry = Int(parts[1]), Double(expiry) > clock.now.timeIntervalSince1970 else {
            return nil
        }
        let expected = signature(path: request.path, query: request.query, deviceID: parts[0], expiry: expiry)
        // Hashes are compared, so that the time taken says nothing about the expected text.
        return Digest.sha256(given.utf8) == Digest.sha256(expected.utf8) ? parts[0] : nil
    }

    private func signature(path: String, query: [String: String], deviceID: String, expiry: Int) -> String {
        let fields = query.filter { $0.key != Self.field }.sorted { $0.key < $1.key }.flatMap { [$0.key, $0.value] }
        let message = ([deviceID, "\(expiry)", path] + fields).flatMap { Digest.sha256($0.utf8) }
        // Only half of the hash is used, which prevents a length extension attack.
        return "\(deviceID).\(expiry).\(Digest.sha256(key + message).prefix(16).hex)"
    }
}

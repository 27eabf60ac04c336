import Foundation
import HostSystem
import ILSCore
import ILSShared

/// A named tunnel's token, in a file that only the user can read. No reply and no log has it.
struct TunnelToken: Sendable {
    private let path: String

    init(in folder: DataFolder) { path = folder.tunnelToken }

    private struct Content: Decodable {
        /// The tunnel's id.
        let t: String
    }

    /// Rejects a malformed token before a working tunnel is stopped to try it.
    static func checked(_ pasted: String) throws(APIError) -> String {
        guard let token = lastWord(of: pasted), token.utf8.count <= 4096, let json = Data(base64Encoded: token),
            (try? JSONDecoder().decode(Content.self, from: json)) != nil
        else { throw APIError(.validation, "The token is not one of Cloudflare’s. Copy it from the tunnel’s page.") }
        return token
    }

    /// Cloudflare shows the token as the end of a command, and people paste all of that. An editor may add a BOM.
    private static func lastWord(of text: String) -> String? {
        text.split { $0.isWhitespace || $0 == "\u{FEFF}" }.last.map(String.init)
    }

    /// The token is not validated here, so that a damaged one is reported and no quick tunnel opens in its place.
    func read() async -> String? { await offload { (try? Files.text(of: path)).flatMap(Self.lastWord) } }

    func save(_ token: String) async throws { try await offload { try Files.replace(path, with: Array(token.utf8)) } }

    func forget() async { await offload { Files.discard(path) } }
}

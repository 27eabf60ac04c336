import Foundation
import ILSShared

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// The ways to take a reply's body: whole, in part, or into a file.
extension ILSClient {
    private struct LimitReached: Error {}

    func download(_ request: URLRequest) async throws -> Data {
        var body = Data()
        try await readBody(of: request) { body += $0 }
        return body
    }

    /// The first `limit` bytes. The rest is not fetched.
    func download(_ request: URLRequest, limit: Int) async throws -> (data: Data, isWhole: Bool) {
        var body = Data()
        do {
            try await readBody(of: request) { bytes in
                body += bytes
                if body.count > limit { throw LimitReached() }
            }
            return (body, true)
        } catch is LimitReached {
            return (body.prefix(limit), false)
        }
    }

    /// Streams the body to disk. An existing `file` is replaced only once the download is complete.
    func download(_ request: URLRequest, to file: URL) async throws {
        let draft = file.deletingLastPathComponent().appendingPathComponent(".\(UUID().uuidString).download")
        try Data().write(to: draft)
        defer { try? FileManager.default.removeItem(at: draft) }
        let handle = try FileHandle(forWritingTo: draft)
        defer { try? handle.close() }
        try await readBody(of: request) { try handle.write(contentsOf: $0) }
        guard rename(draft.path, file.path) == 0 else { throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
    }

    func readBody(of request: URLRequest, receive: (Data) throws -> Void) async throws {
        try await perform(request) { if case .body(let bytes) = $0 { try receive(bytes) } }
    }
}

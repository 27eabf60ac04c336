import Foundation
import ILSShared

/// Downloads for a phone, which cannot hold whatever a transcript may have in it.
extension ILSClient {
    private struct LimitReached: Error {}

    /// The first `limit` bytes of a picture or a tool's result. The rest is not fetched.
    package func content(at address: BlockAddress, limit: Int) async throws -> (data: Data, isWhole: Bool) {
        let query: Query = ["messageId": address.messageId, "block": address.block, "subagent": address.subagent]
        var body = Data()
        do {
            try await perform(request(Routes.blockContent, id: address.sessionId, query: query)) { part in
                if case .body(let data) = part { body += data }
                if body.count > limit { throw LimitReached() }
            }
            return (body, true)
        } catch is LimitReached {
            return (body.prefix(limit), false)
        }
    }

    /// Writes the export as it arrives. A file that is cut short is removed.
    package func export(_ sessionId: String, as format: ExportFormat, to file: URL) async throws {
        try Data().write(to: file)
        let handle = try FileHandle(forWritingTo: file)
        defer { try? handle.close() }
        do {
            try await perform(request(Routes.exportSession, id: sessionId, query: ["format": format.rawValue])) {
                if case .body(let data) = $0 { try handle.write(contentsOf: data) }
            }
        } catch {
            try? FileManager.default.removeItem(at: file)
            throw error
        }
    }
}

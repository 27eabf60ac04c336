import Foundation
import ILSShared

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension ILSClient {
    /// The delay before reconnecting: 2, 4, 8, 16 and then 30 s.
    package static func backOff(afterFailures count: Int) -> Duration { .seconds(min(30, 1 << min(count, 5))) }

    /// Wraps `produce` in a stream. Ending the iteration cancels it.
    func stream<Element: Sendable>(
        _ produce: @escaping @Sendable ((Element) -> Void) async throws -> Void
    ) -> AsyncThrowingStream<Element, any Error> {
        AsyncThrowingStream { continuation in
            let task = Task {
                do {
                    try await produce { continuation.yield($0) }
                    continuation.finish()
                } catch {
                    continuation.finish(throwing: error)
                }
            }
            continuation.onTermination = { _ in task.cancel() }
        }
    }

    /// Reads a stream whose events are all of one type, until its connection ends. One that does not decode is skipped.
    func readEvents<Event: Decodable>(of request: URLRequest, yield: (Event) -> Void) async throws {
        var parser = EventStreamParser()
        try await readBody(of: request) { bytes in
            for frame in parser.parse(bytes) {
                if let event = try? WireFormat.decoder.decode(Event.self, from: Data(frame.data)) { yield(event) }
            }
        }
    }
}

extension HTTPURLResponse {
    func requireEventStream() throws {
        guard value(forHTTPHeaderField: "Content-Type")?.hasPrefix("text/event-stream") == true else {
            throw ILSError.unexpectedReply(status: statusCode)
        }
    }
}

import HostSystem

/// Writes the frames of a `text/event-stream` response.
package struct EventWriter: Sendable {
    fileprivate let stream: ResponseStream

    /// `data` must be a single line, as compact JSON is.
    package func send(event: String, id: Int? = nil, data: [UInt8]) async throws {
        let head = (id.map { "id: \($0)\n" } ?? "") + "event: \(event)\ndata: "
        try await stream.write(Array(head.utf8) + data + [0x0A, 0x0A])
    }
}

extension HTTPResponse {
    /// A stream of server-sent events, which ends when `produce` returns or throws.
    ///
    /// A comment is sent at once and then every `heartbeat`. It keeps proxies from closing an idle connection, lets
    /// clients detect a dead one, and makes the system notice a peer that has vanished.
    package static func events(
        heartbeat: Duration = .seconds(15), _ produce: @escaping @Sendable (EventWriter) async throws -> Void
    ) -> HTTPResponse {
        let headers = [
            "Content-Type": "text/event-stream; charset=utf-8",
            "Cache-Control": "no-store, no-transform",
            "X-Accel-Buffering": "no",
        ]
        let comment = Array(": alive\n\n".utf8)
        return HTTPResponse(
            headers: headers,
            body: .stream { stream in
                try? await stream.write(comment)
                await untilFirstReturns(
                    { try? await produce(EventWriter(stream: stream)) },
                    {
                        while (try? await Task.sleep(for: heartbeat)) != nil, (try? await stream.write(comment)) != nil
                        {}
                    })
            })
    }
}

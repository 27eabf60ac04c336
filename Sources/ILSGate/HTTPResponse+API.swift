import HTTPServer
import ILSShared

extension HTTPResponse {
    package static func json(_ value: some Encodable) -> HTTPResponse {
        guard let json = try? WireFormat.encoder.encode(value) else { return HTTPResponse(status: 500) }
        return HTTPResponse(contentType: "application/json; charset=utf-8", bytes: json)
    }

    /// A file download, which `write` streams in chunks.
    package static func download(
        named name: String, type: String,
        write: @escaping @Sendable (_ piece: ([UInt8]) async throws -> Void) async throws -> Void
    ) -> HTTPResponse {
        let headers = [
            "Content-Type": type,
            "Content-Disposition": "attachment; filename*=UTF-8''\(PercentEncoding.encode(name))",
        ]
        return HTTPResponse(
            headers: headers,
            body: .stream { stream in
                // A file that is cut short must not look whole.
                do { try await write { try await stream.write($0) } } catch { stream.abort() }
            })
    }

    /// Accepts a WebSocket handshake, and refuses any other request.
    package static func upgrading(_ call: Call, serve: @escaping @Sendable (WebSocket) async -> Void) throws
        -> HTTPResponse
    {
        guard var response = webSocket(for: call.request, serve: serve) else {
            throw APIError(.badRequest, "This address takes only a WebSocket handshake.")
        }
        if call.request.webSocketProtocols.contains(BrowserCredentials.webSocketProtocol) {
            response.headers["Sec-WebSocket-Protocol"] = BrowserCredentials.webSocketProtocol
        }
        return response
    }
}

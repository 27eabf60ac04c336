import Cryptography
import Foundation
import HostSystem

package struct HTTPResponse: Sendable {
    package enum Body: Sendable {
        case bytes([UInt8])
        /// The closure writes the body. Its task is cancelled when the client leaves or the server stops.
        case stream(@Sendable (ResponseStream) async -> Void)
        /// The closure serves the socket, which closes when it returns. It is cancelled like a stream's.
        case webSocket(@Sendable (WebSocket) async -> Void)
        /// The same for any protocol. The closure also gets the bytes that came with the request.
        case upgrade(@Sendable (_ client: AsyncSocket, _ received: [UInt8]) async -> Void)
    }

    package var status: Int
    package var headers: [String: String]
    /// Another server's headers, in which a name may come more than once.
    package var passedHeaders: [(String, String)] = []
    package var body: Body
    /// The size of a stream, if it is known ahead.
    package var length: Int?

    package init(status: Int = 200, headers: [String: String] = [:], body: Body = .bytes([])) {
        self.status = status
        self.headers = headers
        self.body = body
    }

    package init(status: Int = 200, contentType: String, bytes: some Sequence<UInt8>) {
        self.init(status: status, headers: ["Content-Type": contentType], body: .bytes(Array(bytes)))
    }

    /// Sends the browser on to a page with a GET.
    package static func redirect(to location: String) -> HTTPResponse {
        HTTPResponse(status: 303, headers: ["Location": location])
    }

    /// Accepts a WebSocket handshake, or is nil if the request is not a valid one.
    package static func webSocket(
        for request: HTTPRequest, serve: @escaping @Sendable (WebSocket) async -> Void
    ) -> HTTPResponse? {
        guard request.method == "GET", request.asksForWebSocket, request.headers["sec-websocket-version"] == "13",
            let key = request.headers["sec-websocket-key"], Data(base64Encoded: key)?.count == 16
        else { return nil }
        // The constant is from RFC 6455, section 1.3.
        let proof = Data(Digest.sha1((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").utf8)).base64EncodedString()
        return HTTPResponse(
            status: 101, headers: ["Upgrade": "websocket", "Sec-WebSocket-Accept": proof], body: .webSocket(serve))
    }

    /// Gzips a body that is text and long enough to gain from it. Streams are never compressed: that would delay them.
    func compressed(for request: HTTPRequest) -> HTTPResponse {
        guard case .bytes(let bytes) = body, bytes.count > 1024, let type = headers["Content-Type"],
            type.hasPrefix("text/") || type.contains("json") || type.contains("svg")
        else { return self }
        var response = self
        response.headers["Vary"] = "Accept-Encoding"
        if request.acceptsGzip, let packed = Gzip.compress(bytes) {
            response.headers["Content-Encoding"] = "gzip"
            response.body = .bytes(packed)
        }
        return response
    }
}

import Foundation
import HTTPServer
import HostSystem

/// An `HTTPServer` on a free loopback port that answers with a closure.
func withServer(
    _ configure: (inout HTTPServer.Configuration) -> Void = { _ in },
    answering answer: @escaping @Sendable (HTTPRequest) async -> HTTPResponse, _ test: (HTTPServer) async throws -> Void
) async throws {
    var configuration = HTTPServer.Configuration(host: "127.0.0.1", port: 0)
    configure(&configuration)
    let server = try await HTTPServer.start(configuration, responder: ClosureResponder(answer: answer))
    do {
        try await test(server)
    } catch {
        await server.stop(grace: .zero)
        throw error
    }
    await server.stop(grace: .zero)
}

struct ClosureResponder: HTTPResponder {
    let answer: @Sendable (HTTPRequest) async -> HTTPResponse

    func respond(to request: HTTPRequest) async -> HTTPResponse { await answer(request) }
    func respond(to request: HTTPRequest, refusal: HTTPServer.Refusal) -> HTTPResponse {
        .text("\(refusal)", status: 503)
    }
}

extension HTTPResponse {
    static func text(_ text: String, status: Int = 200) -> HTTPResponse {
        HTTPResponse(status: status, contentType: "text/plain", bytes: text.utf8)
    }
}

/// A client that sends exactly the given bytes and reads only when asked.
struct RawClient: Sendable {
    private let descriptor: Int32

    init(to server: HTTPServer, sending request: String) throws {
        #if os(Linux)
            descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
        #else
            descriptor = socket(AF_INET, SOCK_STREAM, 0)
        #endif
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = UInt16(server.port).bigEndian
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        var patience = timeval(tv_sec: 10, tv_usec: 0)
        setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, socklen_t(MemoryLayout<timeval>.size))
        let status = withUnsafeBytes(of: address) { [descriptor] in
            connect(descriptor, $0.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count))
        }
        guard status == 0 else { throw SystemError("connect") }
        Descriptor.write(Array(request.utf8), to: descriptor)
    }

    init(to server: HTTPServer, getting path: String) throws {
        try self.init(to: server, sending: "GET \(path) HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n")
    }

    /// Reads until the text has come or the server has closed the connection.
    @discardableResult
    func read(until end: String = "\u{0}\u{0}never") async -> String {
        await offload {
            var text = ""
            while !text.contains(end), case .bytes(let bytes) = Descriptor.read(descriptor) {
                text += String(decoding: bytes, as: UTF8.self)
            }
            return text
        }
    }

    func hangUp() { close(descriptor) }
}

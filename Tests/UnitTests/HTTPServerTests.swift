import Foundation
import HostSystem
import Testing

@testable import HTTPServer

struct HTTPServerTests {
    private static func endless(_ endings: Locked<Int> = Locked(0)) -> HTTPResponse {
        .events { writer in
            defer { endings.withLock { $0 += 1 } }
            try await writer.send(event: "hello", data: [0x31])
            try await Task.sleep(for: .seconds(600))
        }
    }

    @Test func routesMatchOnTheRawPathAndPreferFixedSegments() {
        var router = Router<String>()
        router.add("GET", "/items/:id", "one")
        router.add("GET", "/items/new", "form")
        let outcome = { (method: String, path: String) in
            switch router.match(method: method, path: path) {
            case .found(let handler, _, let parameters): "\(handler) \(parameters["id"] ?? "-")"
            case .wrongMethod(let allowed): "only \(allowed)"
            case .notFound: "nothing"
            }
        }
        #expect(outcome("GET", "/items/new") == "form -")
        #expect(outcome("HEAD", "/items/a%2Fb%00+%zz") == "one a/b\0+%zz")
        #expect(outcome("PUT", "/items/1") == #"only ["GET"]"#)
        #expect(outcome("GET", "/items/a/b") == "nothing")
    }

    @Test func anyTextSurvivesAQueryAndAForm() async throws {
        try await withServer {
            .text("[\($0.query["q"] ?? "")|\($0.form["q"] ?? "")]")
        } _: { server in
            for seed in 0..<50 {
                var random = Seeded(seed)
                let text = "x" + random.text() + "x"
                let field = "q=" + PercentEncoding.encode(text).replacing("%20", with: "+")
                let head =
                    "POST /?\(field) HTTP/1.1\r\nHost: t\r\nConnection: close\r\nContent-Length: \(field.count)\r\n\r\n"
                let client = try RawClient(to: server, sending: head + field)
                #expect(await client.read().hasSuffix("[\(text)|\(text)]"), "seed \(seed)")
                client.hangUp()
            }
        }
    }

    @Test(arguments: [
        "Content-Length: 11\r\n\r\n01234567890", "Transfer-Encoding: chunked\r\n\r\nb\r\n01234567890\r\n0\r\n\r\n",
        "Content-Length: 999999999999\r\n\r\n", "Expect: 100-continue\r\nContent-Length: 11\r\n\r\n",
    ])
    func aBodyOverTheLimitNeverReachesTheHandler(rest: String) async throws {
        try await withServer {
            $0.bodyLimit = 10
        } answering: { _ in
            .text("handled")
        } _: { server in
            let client = try RawClient(
                to: server, sending: "POST / HTTP/1.1\r\nHost: t\r\nConnection: close\r\n" + rest)
            #expect(await client.read().hasSuffix("bodyTooLarge(limit: 10)"))
        }
    }

    @Test func aClientThatLeavesAQuietStreamIsNoticed() async throws {
        let endings = Locked(0)
        try await withServer { _ in
            Self.endless(endings)
        } _: { server in
            let clients = try (0..<50).map { _ in try RawClient(to: server, getting: "/") }
            for client in clients { await client.read(until: "hello") }
            #expect(server.openStreams == 50)
            for client in clients { client.hangUp() }
            #expect(await waitUntil(within: .seconds(10)) { server.openStreams == 0 && endings.withLock { $0 } == 50 })
        }
    }

    @Test func aQuietStreamGetsHeartbeats() async throws {
        let quiet = HTTPResponse.events(heartbeat: .milliseconds(10)) { _ in
            try await Task.sleep(for: .milliseconds(300))
        }
        try await withServer { _ in
            quiet
        } _: { server in
            let text = try await RawClient(to: server, getting: "/").read()
            #expect(text.components(separatedBy: ": alive\n\n").count > 3)
        }
    }

    @Test func aReaderThatStallsHoldsUpItsWriterAndIsThenDropped() async throws {
        let written = Locked(0)
        let flood = HTTPResponse.events { writer in
            for _ in 0..<200 {
                try await writer.send(event: "x", data: Array(repeating: 0x31, count: 1 << 20))
                written.withLock { $0 += 1 }
            }
        }
        try await withServer {
            $0.idleSeconds = 1
        } answering: { _ in
            flood
        } _: { server in
            let client = try RawClient(to: server, getting: "/")
            defer { client.hangUp() }
            #expect(await waitUntil(within: .seconds(10)) { server.openStreams == 1 })
            #expect(await waitUntil(within: .seconds(10)) { server.openStreams == 0 })
            #expect(written.withLock { $0 } < 50)
        }
    }

    @Test func aStreamPastTheLimitIsRefused() async throws {
        try await withServer {
            $0.streamLimit = 1
        } answering: { _ in
            Self.endless()
        } _: { server in
            try await RawClient(to: server, getting: "/").read(until: "hello")
            let second = try await RawClient(to: server, getting: "/").read()
            #expect(second.hasSuffix("tooManyStreams(limit: 1)"))
        }
    }

    @Test func stoppingEndsStreamsSocketsAndStuckHandlersAndFreesThePort() async throws {
        let isStuck = Locked(false)
        let responder = ClosureResponder { request in
            if let socket = HTTPResponse.webSocket(for: request, serve: { _ = await $0.receive() }) { return socket }
            if request.path == "/stuck" {
                isStuck.withLock { $0 = true }
                try? await Task.sleep(for: .seconds(600))
            }
            return Self.endless()
        }
        let server = try await HTTPServer.start(.init(host: "127.0.0.1", port: 0), responder: responder)
        let handshake =
            "GET / HTTP/1.1\r\nHost: t\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
        let socket = try RawClient(to: server, sending: handshake)
        let (stream, stuck) = (try RawClient(to: server, getting: "/"), try RawClient(to: server, getting: "/stuck"))
        #expect(await socket.read(until: "\r\n\r\n").contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="))
        await stream.read(until: "hello")
        await waitUntil(within: .seconds(10)) { isStuck.withLock { $0 } }

        await server.stop(grace: .zero)
        #expect(server.openStreams == 0)
        #expect(await stuck.read().hasSuffix("shuttingDown"))
        await (try HTTPServer.start(.init(host: "127.0.0.1", port: server.port), responder: responder)).stop()
    }

    @Test func unfinishedBodiesShareOneBudget() async throws {
        try await withServer {
            $0.bufferLimit = 10
        } answering: { _ in
            .text("handled")
        } _: { server in
            let head = "POST / HTTP/1.1\r\nHost: t\r\nConnection: close\r\nContent-Length: 8\r\n\r\n"
            let answer = { try? await RawClient(to: server, sending: head + "12345678").read() }
            let unfinished = try RawClient(to: server, sending: head + "1234567")
            #expect(await waitUntil(within: .seconds(10)) { await answer()?.hasSuffix("tooManyUploads") == true })
            unfinished.hangUp()
            #expect(await waitUntil(within: .seconds(10)) { await answer()?.hasSuffix("handled") == true })
        }
    }

    /// The library's thread is still starting, which is when closing the listener first would abort the process.
    @Test func aListenerCanBeStoppedAtOnceAndFreesItsPort() async throws {
        struct Silent: HTTPResponder {
            func respond(to request: HTTPRequest) async -> HTTPResponse { HTTPResponse(status: 204) }
            func respond(to request: HTTPRequest, refusal: HTTPServer.Refusal) -> HTTPResponse {
                HTTPResponse(status: 503)
            }
        }
        var port = 0
        for _ in 0..<300 {
            let server = try await HTTPServer.start(.init(host: "127.0.0.1", port: port), responder: Silent())
            #expect(port == 0 || server.port == port)
            port = server.port
            await server.stop(grace: .zero)
        }
    }
}

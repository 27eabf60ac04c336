import Foundation
import HTTPServer
import HostSystem
import Testing

@testable import ILSKit
@testable import ILSShared

struct ClientTests {
    private let pauses = Locked<[Duration]>([])

    private func client(port: Int) throws -> ILSClient {
        var client = ILSClient(address: try #require(URL(string: "http://127.0.0.1:\(port)/")), token: "t")
        client.pause = { [pauses] delay in pauses.withLock { $0.append(delay) } }
        return client
    }

    @Test func safeCallsAreTriedThreeTimesAndOthersOnce() async throws {
        let methods = Locked<[String]>([])
        try await withServer { request in
            methods.withLock { $0.append(request.method) }
            return .text("<html>Bad gateway</html>", status: 502)
        } _: { server in
            let client = try client(port: server.port)
            await #expect(throws: ILSError.unexpectedReply(status: 502)) { try await client.sessions() }
            await #expect(throws: ILSError.unexpectedReply(status: 502)) { try await client.createSession() }
            #expect(methods.withLock { $0 } == ["GET", "GET", "GET", "POST"])
            #expect(pauses.withLock { $0 } == [.milliseconds(500), .seconds(1)])
        }
    }

    @Test func aMessageIsRepeatedAsQuicklyAsOtherCallsAndOnlyAStreamShowsThatItArrived() async throws {
        let tries = Locked(0)
        try await withServer { _ in
            let count = tries.withLock { tries in
                tries += 1
                return tries
            }
            if count <= 3 { return .text("Bad gateway", status: 502) }
            if count == 4 { return .text("<html>Sign in to this network</html>") }
            return .events { _ in try await Task.sleep(for: .seconds(600)) }
        } _: { server in
            let client = try client(port: server.port)
            for status in [502, 200] {
                await #expect(throws: ILSError.unexpectedReply(status: status)) {
                    try await client.startTurn("Hi", in: "s", attachments: [], messageId: UUID())
                }
            }
            try await client.startTurn("Hi", in: "s", attachments: [], messageId: UUID())
            #expect(tries.withLock { $0 } == 5)
            #expect(pauses.withLock { $0 } == [.milliseconds(500), .seconds(1)])
        }
    }

    @Test func aRedirectIsNotFollowed() async throws {
        try await withServer {
            $0.path == "/health" ? .redirect(to: "/elsewhere") : .text("{}")
        } _: {
            server in
            await #expect(throws: ILSError.unexpectedReply(status: 303)) {
                try await client(port: server.port).health()
            }
        }
    }

    @Test func reattachingBacksOffUpToThirtySeconds() async throws {
        var closedPort = 0
        try await withServer { _ in
            .text("")
        } _: {
            closedPort = $0.port
        }
        var delays: [Duration] = []
        for try await case .reconnecting(let delay, let error) in try client(port: closedPort).events(in: "s") {
            #expect(error.errorDescription?.contains("cannot be reached") == true)
            delays.append(delay)
            if delays.count == 6 { break }
        }
        #expect(delays == [2, 4, 8, 16, 30, 30].map(Duration.seconds))
    }

    @Test func aSilentLineIsGivenUpAndPickedUpAfterTheLastEvent() async throws {
        let asked = Locked<[String]>([])
        try await withServer { request in
            let lastID = request.headers["last-event-id"] ?? "none"
            asked.withLock { $0.append("\(request.method) \(request.path) \(lastID)") }
            return .events { writer in
                let json = lastID == "none" ? #"{"type":"novelty"}"# : #"{"type":"done"}"#
                try await writer.send(event: "any", id: 7, data: Array(json.utf8))
                try await Task.sleep(for: .seconds(600))
            }
        } _: { server in
            var client = try client(port: server.port)
            client.silenceLimit = 1
            var events: [ChatEvent] = []
            for try await case .event(let event) in client.chat("Hi", in: "s") { events.append(event) }
            #expect(events == [.unknown(type: "novelty"), .done])
            #expect(asked.withLock { $0 } == ["POST /api/v1/chat/stream none", "POST /api/v1/sessions/s/events 7"])
            #expect(await waitUntil(within: .seconds(10)) { server.openStreams == 0 })
        }
    }

    @Test(arguments: ["\n", "\r\n", "\r"])
    func anyChunkingOfAnEventStreamGivesTheSameFrames(newline: String) {
        for seed in 0..<100 {
            var random = Seeded(seed)
            let frames = (0..<5).map { EventStreamParser.Frame(id: "\($0)", data: Array(random.text().utf8)) }
            let lines = frames.flatMap {
                [": note", "", "id: \($0.id ?? "")", "data: " + String(decoding: $0.data, as: UTF8.self), ""]
            }
            var parser = EventStreamParser()
            let parsed = random.chunks(of: Array(lines.map { $0 + newline }.joined().utf8)).flatMap { parser.parse($0) }
            #expect(parsed == frames, "seed \(seed)")
        }
    }
}

import HTTPServer
import HostSystem
import ILSChat
import ILSCore
import ILSGate
import ILSLinks
import ILSShared

/// A tab's single streaming connection, which delivers rendered fragments. It is a POST because some tunnels buffer the
/// response to a GET. A browser allows only six of those to a server, so further tabs use a WebSocket.
///
/// Nothing is replayed. Each connection compares what the page reports with the current state, so a page that was
/// disconnected for any length of time, or across a restart, ends up exactly like a fresh one.
struct LiveConnection: Sendable {
    private struct Greeting: Decodable {
        let view: LiveView
        let contents: Patcher.Contents
    }

    /// Deltas that come faster than this are drawn together.
    private static let frame = Duration.milliseconds(40)

    let overviews: OverviewSource
    let sessions: SessionGateway
    let changes: ChangeSignal

    func stream(_ call: Call) async throws -> HTTPResponse {
        let follow = try await follower(for: RequestJSON.decode(call.request.body))
        return .events { writer in await follow { try await writer.send(event: "patch", data: $0) } }
    }

    /// The first message is the greeting. An empty list of patches is the heartbeat, since a page cannot see pings.
    func socket(_ call: Call) throws -> HTTPResponse {
        try .upgrading(call) { socket in
            guard let greeting = await socket.receive(),
                let follow = try? await follower(for: RequestJSON.decode(greeting))
            else { return }
            await untilFirstReturns(
                { await follow { try await socket.send($0) } }, { while await socket.receive() != nil {} },
                {
                    while (try? await socket.send(Array("[]".utf8))) != nil,
                        (try? await Task.sleep(for: .seconds(15))) != nil
                    {}
                })
        }
    }

    private func follower(for greeting: Greeting) async throws -> @Sendable (@escaping Patcher.Sink) async -> Void {
        guard let stretch = greeting.view.chat else { return { try? await followOverview(greeting, $0) } }
        let makeFeed = { @Sendable in
            try await TimelineFeed(
                of: stretch, in: sessions.session(stretch.sessionID), zone: greeting.view.timeZone, sessions: sessions)
        }
        let ownFeed = SessionAddress(stretch.sessionID).machineID == nil ? try await makeFeed() : nil
        return { sink in
            let followChat = { @Sendable in
                var patcher = Patcher(contents: greeting.contents)
                if let ownFeed { try? await follow(ownFeed, &patcher, sink) }
                // The page stays connected while a linked machine is away, and catches up when that is back.
                while ownFeed == nil, !Task.isCancelled {
                    try? await follow(makeFeed(), &patcher, sink)
                    try? await Task.sleep(for: .seconds(1))
                }
            }
            await untilFirstReturns({ try? await followOverview(greeting, sink) }, followChat)
        }
    }

    private func followOverview(_ greeting: Greeting, _ sink: Patcher.Sink) async throws {
        var patcher = Patcher(contents: greeting.contents)
        let (wakeUps, wake) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
        let signals = changes.listen()
        let listener = Task { for await _ in signals { wake.yield() } }
        // Ages go stale and a login gets fixed without any change of ours.
        let clock = Task { repeat { wake.yield() } while (try? await Task.sleep(for: .seconds(15))) != nil }
        defer {
            listener.cancel()
            clock.cancel()
        }
        for await _ in wakeUps {
            try await patcher.send(overviews.overview(of: greeting.view).regions, to: sink)
            try await Task.sleep(for: Self.frame * 3)
        }
    }

    private func follow(_ start: TimelineFeed, _ patcher: inout Patcher, _ sink: Patcher.Sink) async throws {
        var feed = start
        repeat {
            let began = ContinuousClock.now
            let regions = await feed.regions()
            try await patcher.send([regions.timeline, regions.controls, regions.tasks], to: sink)
            // A very long reply takes longer to render, and is then drawn less often.
            try await Task.sleep(for: max(Self.frame, min(began.duration(to: .now) * 4, .seconds(1))))
        } while try await feed.advance()
    }
}

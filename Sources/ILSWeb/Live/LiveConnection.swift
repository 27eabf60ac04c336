import HTTPServer
import HostSystem
import ILSChat
import ILSCore
import ILSGate
import ILSShared

/// A tab's single streaming connection, which delivers rendered fragments. It is a POST because some tunnels buffer the
/// response to a GET.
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
    let sessions: SessionService
    let chat: ChatService
    let messages: MessageService
    let changes: ChangeSignal

    func respond(to call: Call) async throws -> HTTPResponse {
        let greeting: Greeting = try RequestJSON.decode(call.request.body)
        guard let stretch = greeting.view.chat else { return .events { try await followOverview(greeting, $0) } }
        let session = try await sessions.session(stretch.sessionID)
        let feed = try await TimelineFeed(
            of: stretch, in: session, zone: greeting.view.timeZone, chat: chat, messages: messages)
        return .events { writer in
            await untilFirstReturns(
                { try? await followOverview(greeting, writer) }, { try? await follow(feed, greeting, writer) })
        }
    }

    private func followOverview(_ greeting: Greeting, _ writer: EventWriter) async throws {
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
            try await patcher.send(overviews.overview(of: greeting.view).regions, to: writer)
            try await Task.sleep(for: Self.frame * 3)
        }
    }

    private func follow(_ start: TimelineFeed, _ greeting: Greeting, _ writer: EventWriter) async throws {
        var feed = start
        var patcher = Patcher(contents: greeting.contents)
        repeat {
            let began = ContinuousClock.now
            let regions = await feed.regions()
            try await patcher.send([regions.timeline, regions.controls], to: writer)
            // A very long reply takes longer to render, and is then drawn less often.
            try await Task.sleep(for: max(Self.frame, min(began.duration(to: .now) * 4, .seconds(1))))
        } while try await feed.advance()
    }
}

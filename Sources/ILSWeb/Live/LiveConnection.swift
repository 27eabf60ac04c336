import HTTPServer
import HostSystem
import ILSAPI
import ILSServices
import ILSShared

/// A tab's one connection, which brings it rendered fragments. It is a POST because some tunnels hold back a GET's body.
///
/// Nothing is replayed. Each connection compares what the page says it has with how things stand, so a page that was
/// away for any length of time, or across a restart, ends up exactly like a fresh one.
struct LiveConnection: Sendable {
    private struct Greeting: Decodable {
        let view: LiveView
        let contents: Patcher.Contents
    }

    /// Deltas that come faster than this are drawn together.
    private static let frame = Duration.milliseconds(40)

    private let services: Services
    private let view: LiveView
    private let contents: Patcher.Contents

    static func respond(to call: Call, services: Services) async throws -> HTTPResponse {
        let greeting: Greeting = try RequestJSON.decode(call.request.body)
        let connection = LiveConnection(services: services, view: greeting.view, contents: greeting.contents)
        guard let chat = greeting.view.chat else { return .events { try await connection.followOverview($0) } }
        let feed = try await TimelineFeed(of: chat, services: services)
        return .events { writer in
            await untilFirstReturns(
                { try? await connection.followOverview(writer) }, { try? await connection.follow(feed, writer) })
        }
    }

    private func followOverview(_ writer: EventWriter) async throws {
        var patcher = Patcher(contents: contents)
        let (wakeUps, wake) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
        let changes = services.changes.listen()
        let listener = Task { for await _ in changes { wake.yield() } }
        // Ages go stale and a login gets fixed without any change of ours.
        let clock = Task { repeat { wake.yield() } while (try? await Task.sleep(for: .seconds(15))) != nil }
        defer {
            listener.cancel()
            clock.cancel()
        }
        for await _ in wakeUps {
            try await patcher.send(Overview(of: view, services: services).regions, to: writer)
            try await Task.sleep(for: Self.frame * 3)
        }
    }

    private func follow(_ start: TimelineFeed, _ writer: EventWriter) async throws {
        var feed = start
        var patcher = Patcher(contents: contents)
        repeat {
            let began = ContinuousClock.now
            let regions = feed.regions()
            try await patcher.send([regions.timeline, regions.controls], to: writer)
            // A very long reply takes longer to render, and is then drawn less often.
            try await Task.sleep(for: max(Self.frame, min(began.duration(to: .now) * 4, .seconds(1))))
        } while try await feed.advance()
    }
}

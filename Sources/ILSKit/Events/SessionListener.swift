import Foundation
import ILSShared

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// One client's place in a session's event log, kept across connections.
final class SessionListener {
    private struct TurnEnded: Error {}

    private let client: ILSClient
    private let sessionID: String
    private let endsWithTurn: Bool
    private var lastEventID: String?
    private var failures = 0

    init(client: ILSClient, sessionID: String, endsWithTurn: Bool) {
        self.client = client
        self.sessionID = sessionID
        self.endsWithTurn = endsWithTurn
    }

    /// Streams events and reconnects. `first` is sent up to three times, until an event shows that it arrived.
    func follow(startingWith first: URLRequest? = nil, yield: (SessionUpdate) -> Void) async throws {
        while true {
            let unconfirmed = lastEventID == nil ? first : nil
            do {
                try await read(unconfirmed ?? reattachment(), yield: yield)
                throw ILSError.connectionLost
            } catch is TurnEnded {
                return yield(.event(.done))
            } catch let error as ILSError where error.isTemporary {
                failures += 1
                if unconfirmed != nil, error.code != nil || failures == 3 { throw error }
                let delay = ILSClient.backOff(afterFailures: failures)
                yield(.reconnecting(after: delay, because: error))
                try await client.pause(delay)
            }
        }
    }

    /// The request that resumes the stream. It uses POST, because some tunnels buffer a GET's body until it ends.
    private func reattachment() throws -> URLRequest {
        var request = try client.request(Routes.eventsByPost, id: sessionID)
        // No log holds event 0, so asking for what follows it gets a `reset`.
        request.setValue(lastEventID ?? "0", forHTTPHeaderField: "Last-Event-ID")
        return request
    }

    private func read(_ request: URLRequest, yield: (SessionUpdate) -> Void) async throws {
        var parser = EventStreamParser()
        try await client.perform(request) { part in
            switch part {
            case .head(let response):
                try response.requireEventStream()
                if lastEventID != nil { failures = 0 }
                yield(.connected)
            case .body(let bytes):
                for frame in parser.parse(bytes) { try deliver(frame, yield: yield) }
            }
        }
    }

    private func deliver(_ frame: EventStreamParser.Frame, yield: (SessionUpdate) -> Void) throws {
        lastEventID = frame.id ?? lastEventID
        failures = 0
        guard let event = try? WireFormat.decoder.decode(ChatEvent.self, from: Data(frame.data)) else { return }
        if endsWithTurn, event == .done { throw TurnEnded() }
        yield(.event(event))
        // After a `reset`, this is the only sign that the turn ended while we were away.
        if endsWithTurn, case .state(let state) = event, !state.status.isBusy { throw TurnEnded() }
    }
}

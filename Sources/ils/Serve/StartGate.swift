import HTTPServer

/// Holds requests back until the server has taken back its chat processes, so that no client sees them missing.
struct StartGate: Sendable {
    private struct Responder: HTTPResponder {
        let opening: Task<Void, Never>
        let inner: any HTTPResponder

        func respond(to request: HTTPRequest) async -> HTTPResponse {
            await opening.value
            return await inner.respond(to: request)
        }

        func respond(to request: HTTPRequest, refusal: HTTPServer.Refusal) -> HTTPResponse {
            inner.respond(to: request, refusal: refusal)
        }
    }

    private let opening: Task<Void, Never>
    private let latch: AsyncStream<Void>.Continuation

    init() {
        let (stream, latch) = AsyncStream<Void>.makeStream()
        self.latch = latch
        opening = Task { for await _ in stream {} }
    }

    func open() { latch.finish() }

    func holding(_ responder: any HTTPResponder) -> any HTTPResponder { Responder(opening: opening, inner: responder) }
}

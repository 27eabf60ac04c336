import Foundation
import ILSShared

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// A client for the API of an ILS server. Every call throws `ILSError`, or `CancellationError` if its task is
/// cancelled. An error code named in a method's documentation, such as `NOT_FOUND`, is the `code` of that `ILSError`.
///
/// Calls that only read, and others whose documentation says "Retried", are tried up to three times while the failure
/// is temporary (see `ILSError.isTemporary`). Other calls are sent once, so after `unreachable` they may or may not
/// have taken effect. A call times out after 40 seconds without data, unless it documents a longer limit.
///
/// Pages count from 1. `limit` is the page size, at most 500 unless a method says otherwise. Secrets in a result are
/// masked as `***` unless `reveal` is true.
///
/// A client is a value without a connection of its own, so it may be copied and used from any task.
public struct ILSClient: Sendable {
    /// The server's base URL, such as `https://192.168.1.20:9090`.
    public var address: URL
    /// The device's bearer token. Every call but `health` and `pair` fails with `UNAUTHORIZED` without a valid one.
    public var token: String?

    /// For an address with ILS's own certificate: the only key that is accepted there, as in `ReachableAddress.pin`.
    package var pin: String?

    /// Waits between tries. Tests replace it.
    package var pause: @Sendable (Duration) async throws -> Void = { try await Task.sleep(for: $0) }
    /// The request timeout, in seconds without data. The server sends a heartbeat on a stream every 15 s, so a
    /// connection that is silent for this long is dead.
    package var silenceLimit: TimeInterval = 40

    /// If set, it chooses the address for each attempt, in place of `address`.
    package var finder: (any AddressFinder)?

    private var retryDelays = [Duration.milliseconds(500), .seconds(1)]

    /// A copy with a short timeout and no retries, for checking whether the server is up. A sleeping machine does not
    /// refuse the connection, so the request can only time out.
    package var impatient: ILSClient {
        var client = self
        (client.silenceLimit, client.retryDelays) = (8, [])
        return client
    }

    /// A copy for calls that send nothing until they are done, which the server allows five minutes.
    var patient: ILSClient {
        var client = self
        client.silenceLimit = 330
        return client
    }

    /// Creates a client without connecting. A token comes from `pair` or from `ils token create`.
    public init(address: URL, token: String? = nil) {
        self.address = address
        self.token = token
    }

    package typealias Query = QueryFields

    package func call<Input: Encodable, Output: Decodable>(
        _ endpoint: Endpoint<Input, Output>, id: String? = nil, name: String? = nil, query: Query = [:],
        body: Input? = nil,
        isSafeToRepeat: Bool = false
    ) async throws -> Output {
        let request = try request(endpoint, id: id, name: name, query: query, body: body)
        let envelope: Envelope<Output> = try await fetch(
            request, isSafeToRepeat: isSafeToRepeat || endpoint.route.method == "GET")
        return envelope.data
    }

    func fetch<Reply: Decodable>(_ request: URLRequest, isSafeToRepeat: Bool) async throws -> Reply {
        guard isSafeToRepeat else { return try await fetchOnce(request) }
        return try await retrying { try await fetchOnce(request) }
    }

    func retrying<Value>(_ attempt: () async throws -> Value) async throws -> Value {
        for delay in retryDelays {
            do {
                return try await attempt()
            } catch let error as ILSError where error.isTemporary {
                try await pause(delay)
            }
        }
        return try await attempt()
    }

    private func fetchOnce<Reply: Decodable>(_ request: URLRequest) async throws -> Reply {
        let body = try await download(request)
        guard let reply = try? WireFormat.decoder.decode(Reply.self, from: body) else {
            throw ILSError.unexpectedReply(status: 200)
        }
        return reply
    }

    /// Passes the parts of a successful response to `receive`, and throws for every other outcome.
    func perform(_ request: URLRequest, receive: (Transport.Part) throws -> Void) async throws {
        guard let finder else { return try await send(request, pin: pin, receive: receive) }
        let found = try await finder.address()
        do {
            try await send(moving(request, to: found), pin: finder.pin(for: found), receive: receive)
        } catch let error as ILSError where error.code == nil {
            await finder.noteFailure(at: found)
            throw error
        }
    }

    private func send(_ request: URLRequest, pin: String?, receive: (Transport.Part) throws -> Void) async throws {
        var failure: (response: HTTPURLResponse, body: Data)?
        var parts = try await Transport.perform(request, pin: pin).makeAsyncIterator()
        while let part = try await next(of: &parts) {
            switch part {
            case .head(let response) where response.statusCode != 200: failure = (response, Data())
            case .body(let data) where failure != nil: failure?.body += data
            default: try receive(part)
            }
        }
        try Task.checkCancellation()
        if let failure { throw ILSError(failedResponse: failure.response, body: failure.body) }
    }

    private func next(of parts: inout Transport.Parts.Iterator) async throws -> Transport.Part? {
        do {
            return try await parts.next()
        } catch {
            try Task.checkCancellation()
            throw error as? ILSError ?? ILSError(transportError: error)
        }
    }
}

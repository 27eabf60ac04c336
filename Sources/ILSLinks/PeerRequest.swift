import Foundation
import HTTPServer
import HostSystem
import ILSCore
import ILSShared

/// Why a linked machine gave no usable reply.
enum PeerFailure: Error {
    /// The request has not left this machine.
    case unreachable(String)
    /// The request may have arrived.
    case silent
    case keyChanged
    case revoked
    case malformed(String)
}

/// One request to another ILS server, through `curl`. It follows no redirect and uses no proxy.
package struct PeerRequest: Sendable {
    package var method: String
    /// Percent-encoded, with its query.
    package var target: String
    package var body: [UInt8] = []
    /// The limit for the whole request.
    package var seconds = 15

    static let sizeLimit = 32 << 20
    /// A stream has a heartbeat every 15 seconds.
    private static let silenceLimit = Duration.seconds(25)

    package init(_ route: Route, id: String = "", name: String = "", query: QueryFields = [:]) {
        let segments = route.pattern.split(separator: "/").map { $0 == ":id" ? id : $0 == ":name" ? name : String($0) }
        let fields = query.compactMap { name, value in
            value.map { "\(PercentEncoding.encode(name))=\(PercentEncoding.encode($0.description))" }
        }
        method = route.method
        target =
            segments.map { "/" + PercentEncoding.encode($0) }.joined()
            + (fields.isEmpty ? "" : "?" + fields.sorted().joined(separator: "&"))
        if Self.slowRoutes.contains(route) { seconds = 330 }
    }

    private static let slowRoutes = [
        Routes.commit.route, Routes.suggestCommit.route, Routes.askAside.route, Routes.context.route,
        Routes.changes.route,
        Routes.rewind.route, Routes.undoRewind.route, Routes.createSession.route, Routes.exportSession.route,
    ]

    /// Returns the body of a reply with status 200, and throws the server's own error for any other.
    func send(to address: ReachableAddress, token: String?, core: CoreServices) async throws -> [UInt8] {
        var reply: [UInt8] = []
        let status = try await run(address, token: token, core: core) { bytes in
            reply += bytes
            guard reply.count <= Self.sizeLimit else {
                throw PeerFailure.malformed("is over \(Self.sizeLimit >> 20) MB")
            }
        }
        guard status == 200 else { throw Self.refusal(status, reply, hasToken: token != nil) }
        return reply
    }

    /// Passes on each event until the stream ends, and nil for bytes that complete none, such as a heartbeat.
    func stream(
        from address: ReachableAddress, token: String, core: CoreServices,
        receive: @escaping @Sendable (EventStreamParser.Frame?) async throws -> Void
    ) async throws {
        var request = self
        request.seconds = 86400
        // A machine that is frozen still accepts connections.
        let deadline = Locked(ContinuousClock.now + .seconds(8))
        try await withThrowingTaskGroup { [request] group in
            group.addTask {
                var (reader, start) = (FrameReader(), [UInt8]())
                let status = try await request.run(address, token: token, core: core) { bytes in
                    deadline.withLock { $0 = .now + Self.silenceLimit }
                    start += bytes.prefix(65536 - start.count)
                    let frames = try reader.frames(in: bytes)
                    if frames.isEmpty, start.first == UInt8(ascii: ":") { try await receive(nil) }
                    for frame in frames { try await receive(frame) }
                }
                guard status == 200 else { throw Self.refusal(status, start, hasToken: true) }
            }
            group.addTask {
                while case let next = deadline.withLock({ $0 }), next > .now { try await Task.sleep(until: next) }
                throw PeerFailure.silent
            }
            defer { group.cancelAll() }
            try await group.next()
        }
    }

    private static func refusal(_ status: Int, _ reply: [UInt8], hasToken: Bool) -> any Error {
        guard var error: APIError = try? PeerJSON.decode(reply) else {
            // A proxy's error says nothing of whether the request has arrived.
            return status >= 500 ? PeerFailure.silent : .malformed("has the status \(status)")
        }
        // A 401 of our own would sign the browser out.
        if error.code == .unauthorized, hasToken { return PeerFailure.revoked }
        // The folder is not this machine's, so no page here may offer to trust it.
        if error.code == .untrusted {
            error.reason = "This folder is not trusted. Open ILS on its machine to trust it."
        }
        if error.reason == APIError.shuttingDown.reason { error.retryAfter = APIError.shuttingDown.retryAfter }
        (error.reason, error.trustQuestion) = (String(error.reason.prefix(2000)), nil)
        return error
    }

    private func run(
        _ address: ReachableAddress, token: String?, core: CoreServices, receive: ([UInt8]) async throws -> Void
    ) async throws -> Int {
        guard method != "GET" else { return try await curl([], address, token: token, core: core, receive: receive) }
        return try await core.folder.withScratchPath { file in
            try await offload { try Files.replace(file, with: body) }
            return try await curl(["--data-binary", "@\(file)"], address, token: token, core: core, receive: receive)
        }
    }

    private func curl(
        _ more: [String], _ address: ReachableAddress, token: String?, core: CoreServices,
        receive: ([UInt8]) async throws -> Void
    ) async throws -> Int {
        var arguments = [
            "--disable", "--silent", "--show-error", "--no-buffer", "--globoff", "--path-as-is", "--noproxy", "*",
            "--proto", "=http,https",
            "--connect-timeout", "5", "--max-time", "\(seconds + body.count / 100_000)", "--limit-rate", "64M",
            "--request", method,
            "--header", "Content-Type: application/json", "--write-out", "%{stderr}\n%{response_code} %{size_request}",
            "--config", "-",
        ]
        if let pin = address.pin {
            // The key is checked in place of the chain, before anything is sent.
            arguments += [
                "--insecure", "--pinnedpubkey", "sha256//\(pin.replacing("-", with: "+").replacing("_", with: "/"))=",
            ]
        }
        var command = try await core.settings.requiredCommand("curl", arguments + more, in: core.folder.path)
        command.leavesDescendants = true
        let process = try await ChildProcess.start(command)
        defer { Task { await process.stop() } }
        process.write(
            Array(
                HTTPPost.curlConfiguration(
                    address: address.url + target, headers: token.map { ["Authorization": "Bearer \($0)"] } ?? [:]
                ).utf8))
        process.closeInput()
        for await event in process.events {
            if case .output(let bytes) = event { try await receive(bytes) }
            guard case .exited(let exit) = event else { continue }
            let figures =
                exit.errors.split(whereSeparator: \.isNewline).last?.split(separator: " ").compactMap { Int($0) } ?? []
            if exit.status == 0 { return figures.first ?? 0 }
            if exit.status == 90 { throw PeerFailure.keyChanged }
            throw figures.last == 0 ? PeerFailure.unreachable(HTTPClient.cause(in: exit.errors)) : .silent
        }
        throw CancellationError()
    }
}

/// Splits a stream into events, and refuses one that would take this server's memory or time.
private struct FrameReader {
    private var parser = EventStreamParser()
    private var unendedBytes = 0
    private var lately = (since: ContinuousClock.now, bytes: 0)

    mutating func frames(in bytes: [UInt8]) throws -> [EventStreamParser.Frame] {
        let frames = parser.parse(bytes)
        if lately.since + .seconds(10) < .now { lately = (.now, 0) }
        // An event costs about as much to handle as a kilobyte.
        lately.bytes += bytes.count + frames.count * 1024
        unendedBytes = frames.isEmpty ? unendedBytes + bytes.count : 0
        guard max(lately.bytes, unendedBytes) <= PeerRequest.sizeLimit else {
            throw PeerFailure.malformed("is too long, or comes too fast")
        }
        return frames
    }
}

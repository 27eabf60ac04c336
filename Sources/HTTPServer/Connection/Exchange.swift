import CMicrohttpd
import Foundation
import HostSystem

/// One request and its response. The library calls in on its own thread: first with the headers, then with each piece
/// of the body, then with nothing, and once more after the handler has resumed the connection.
final class Exchange: Abortable, @unchecked Sendable {
    private let server: HTTPServer
    private let connection: OpaquePointer?
    /// The request without its body.
    private let head: HTTPRequest
    /// Set once, by the handler or by shutdown. Everything else belongs to the library's thread.
    private let response = Locked<HTTPResponse?>(nil)
    private var request: HTTPRequest
    private var bodySize = 0
    private var stream: ResponseStream?
    private var upgrade: (connection: any Abortable, start: (Int32, OpaquePointer?, [UInt8]) -> Void)?

    /// A client that is still sending never sees an error response, so a body up to this size is read and discarded
    /// first.
    private static let politeLimit = 64 << 20

    private init(server: HTTPServer, connection: OpaquePointer?, request: HTTPRequest) {
        self.server = server
        self.connection = connection
        head = request
        self.request = request
    }

    func abort() { resume(with: server.responder.respond(to: head, refusal: .shuttingDown)) }

    private var limit: Int { server.configuration.uploadLimit(head) ?? server.configuration.bodyLimit }

    private func begin() -> MHD_Result {
        // A connection can have been kept alive since the server stopped listening at its address.
        guard server.exchanges.serves(head.localAddress) else { return .NO }
        let declared = request.headers["content-length"].flatMap { Int($0) } ?? 0
        let isWaiting = request.headers["expect"]?.lowercased() == "100-continue"
        return declared > (isWaiting ? limit : Self.politeLimit) ? send(refusal(.bodyTooLarge(limit: limit))) : .YES
    }

    private func receive(_ piece: UnsafeRawBufferPointer) -> MHD_Result {
        bodySize += piece.count
        let isWanted = bodySize <= limit && bodySize == request.body.count + piece.count
        let isKept = server.bufferedBytes.withLock { total in
            guard isWanted, total + piece.count <= server.configuration.bufferLimit else { return false }
            total += piece.count
            return true
        }
        if isKept {
            request.body += piece
        } else {
            dropBody()
        }
        return bodySize > Self.politeLimit ? .NO : .YES
    }

    private func proceed() -> MHD_Result {
        if let response = response.withLock({ $0 }) {
            defer { server.exchanges.remove(self) }
            return send(response)
        }
        guard bodySize <= limit else { return send(refusal(.bodyTooLarge(limit: limit))) }
        guard bodySize == request.body.count else { return send(refusal(.tooManyUploads)) }
        if let reason = server.exchanges.admit(handler: self, suspend: { MHD_suspend_connection(connection) }) {
            return send(refusal(reason))
        }
        // Not cancelled if the client leaves: a change that has begun should finish.
        Task { [request] in resume(with: await server.responder.respond(to: request).compressed(for: request)) }
        dropBody()
        return .YES
    }

    private func dropBody() {
        server.bufferedBytes.withLock { $0 -= request.body.count }
        request.body = []
    }

    private func resume(with answer: HTTPResponse) {
        response.withLock { response in
            guard response == nil else { return }
            response = answer
            MHD_resume_connection(connection)
        }
    }

    private func refusal(_ reason: HTTPServer.Refusal) -> HTTPResponse {
        server.responder.respond(to: request, refusal: reason)
    }

    private func send(_ response: HTTPResponse) -> MHD_Result {
        let context = Unmanaged.passUnretained(self).toOpaque()
        switch response.body {
        case .bytes(var bytes):
            return queue(MHD_create_response_from_buffer(bytes.count, &bytes, .RESPMEM_MUST_COPY), as: response)
        case .stream where request.method == "HEAD":
            // The library reads no body for this method, and sends the size that a GET would get.
            let size = response.length.map(UInt64.init) ?? shim_size_unknown
            return queue(MHD_create_response_from_callback(size, 1, Self.onRead, context, nil), as: response)
        case .stream(let produce):
            let stream = ResponseStream(connection: connection)
            if let reason = server.exchanges.admit(stream: stream, at: head.localAddress) {
                return send(refusal(reason))
            }
            self.stream = stream
            stream.start(produce)
            let size = response.length.map(UInt64.init) ?? shim_size_unknown
            return queue(MHD_create_response_from_callback(size, 16384, Self.onRead, context, nil), as: response)
        case .webSocket(let serve):
            let socket = WebSocket(configuration: server.configuration)
            return send(response, upgradingTo: socket) { socket.start(on: $0, handle: $1, received: $2, serve: serve) }
        case .upgrade(let serve):
            let upgraded = UpgradedConnection(serve: serve)
            return send(response, upgradingTo: upgraded, start: upgraded.start)
        }
    }

    private func send(
        _ response: HTTPResponse, upgradingTo connection: any Abortable,
        start: @escaping (Int32, OpaquePointer?, [UInt8]) -> Void
    ) -> MHD_Result {
        if let reason = server.exchanges.admit(stream: connection, at: head.localAddress) {
            return send(refusal(reason))
        }
        upgrade = (connection, start)
        let context = Unmanaged.passUnretained(self).toOpaque()
        return queue(MHD_create_response_for_upgrade(Self.onUpgrade, context), as: response)
    }

    private func queue(_ native: OpaquePointer?, as response: HTTPResponse) -> MHD_Result {
        guard let native else { return .NO }
        defer { MHD_destroy_response(native) }
        // The library rejects line breaks in names and values.
        for (name, value) in response.headers { MHD_add_response_header(native, name, value) }
        for (name, value) in response.passedHeaders { MHD_add_response_header(native, name, value) }
        return MHD_queue_response(connection, UInt32(response.status), native)
    }

    private func complete() {
        dropBody()
        server.exchanges.remove(self)
        if let stream {
            stream.connectionEnded()
            server.exchanges.remove(stream)
        }
        if let upgrade { server.exchanges.remove(upgrade.connection) }
    }
}

// The library's callbacks. It holds each exchange from the first call until `onCompleted`.
extension Exchange {
    private static func at(_ pointer: UnsafeMutableRawPointer?) -> Exchange? {
        pointer.map { Unmanaged<Exchange>.fromOpaque($0).takeUnretainedValue() }
    }

    static let onRequest: MHD_AccessHandlerCallback = { context, connection, path, method, _, piece, size, slot in
        guard let context, let path, let method, let size, let slot else { return .NO }
        guard let exchange = Exchange.at(slot.pointee) else {
            let server = Unmanaged<HTTPServer>.fromOpaque(context).takeUnretainedValue()
            let request = HTTPRequest(connection: connection, method: method, path: path)
            let exchange = Exchange(server: server, connection: connection, request: request)
            slot.pointee = Unmanaged.passRetained(exchange).toOpaque()
            return exchange.begin()
        }
        guard size.pointee > 0 else { return exchange.proceed() }
        defer { size.pointee = 0 }
        return exchange.receive(UnsafeRawBufferPointer(start: piece, count: size.pointee))
    }

    static let onCompleted: MHD_RequestCompletedCallback = { _, _, slot, _ in
        guard let pointer = slot?.pointee else { return }
        slot?.pointee = nil
        Unmanaged<Exchange>.fromOpaque(pointer).takeRetainedValue().complete()
    }

    private static let onRead: MHD_ContentReaderCallback = { context, _, buffer, capacity in
        let buffer = UnsafeMutableRawBufferPointer(start: buffer, count: capacity)
        return Exchange.at(context)?.stream?.read(into: buffer) ?? shim_end_with_error
    }

    private static let onUpgrade: MHD_UpgradeHandler = {
        context, connection, _, early, earlyCount, descriptor, handle in
        guard let start = Exchange.at(context)?.upgrade?.start else { return shim_close_upgraded(handle) }
        // Under TLS, `descriptor` is not the connection's own socket.
        Network.sendWithoutDelay(on: shim_connection_socket(connection))
        let received = Array(UnsafeRawBufferPointer(start: early, count: earlyCount))
        start(descriptor, handle, received)
    }
}

import CWebAssets
import HTTPServer
import HostSystem

/// Answers the requests of one preview. Whatever a request or a response says, it connects only to its own port.
struct PreviewProxy: HTTPResponder {
    static let bridgePath = "/.ils/bridge.js"
    /// A dev server may compile for a long time before its first answer.
    private static let patience = Duration.seconds(300)
    private static let bridge: [UInt8] = (0...).lazy.map { web_asset_at($0)?.pointee }.prefix { $0 != nil }
        .compactMap(\.self).filter { String(cString: $0.name) == "preview-bridge.js" }
        .flatMap { UnsafeBufferPointer(start: $0.bytes, count: $0.count) }

    let translation: Translation
    let door: PreviewDoor
    let needsTLS: Bool

    func respond(to request: HTTPRequest) async -> HTTPResponse {
        guard request.isTLS || !needsTLS else { return page(403, "This preview is served only over HTTPS.") }
        if request.path == PreviewDoor.path {
            return door.enter(request, at: translation.origin)
                ?? page(401, "This link has been used, or has expired. Open the preview again in ILS.")
        }
        guard door.admits(request) else { return page(401, "Open this preview from ILS, on a paired device.") }
        // Every port of a host gets the cookie, so another preview's pages could use it.
        let site = request.headers["sec-fetch-site"]
        let isOwn =
            [nil, translation.origin].contains(request.headers["origin"])
            && (site == nil || request.headers["sec-fetch-mode"] == "navigate")
        guard isOwn || site == "same-origin" else {
            return page(403, "Only the preview’s own pages may call it.")
        }
        guard request.path.hasPrefix("/"), request.method != "CONNECT" else {
            return page(400, "A preview takes only paths of its own.")
        }
        if request.path == Self.bridgePath { return HTTPResponse(contentType: "text/javascript", bytes: Self.bridge) }
        guard let socket = await AsyncSocket.connect(toLoopbackPort: translation.port) else {
            return waitingPage(for: request, "Nothing listens on port \(translation.port) yet.")
        }
        do { return try await forward(request, over: socket) } catch {
            return waitingPage(for: request, "Port \(translation.port) does not answer in plain HTTP.")
        }
    }

    func respond(to request: HTTPRequest, refusal: HTTPServer.Refusal) -> HTTPResponse {
        switch refusal {
        case .bodyTooLarge(let limit): page(413, "A preview takes uploads of up to \(limit >> 20) MB.")
        case .shuttingDown: page(503, "This preview has ended.")
        case .tooManyStreams, .tooManyUploads: page(503, "This preview has too many requests under way.")
        }
    }

    private func forward(_ request: HTTPRequest, over socket: AsyncSocket) async throws -> HTTPResponse {
        let timer = Task {
            try await Task.sleep(for: Self.patience)
            socket.shutDown()
        }
        defer { timer.cancel() }
        // A server may answer and hang up without reading the body, so a failed write is not yet a failure.
        if await socket.write(translation.head(of: request)) { await socket.write(request.body) }
        var upstream = Upstream(socket)
        let head = try await upstream.readHead(ofAnswerTo: request.method)
        var response = HTTPResponse(status: head.status)
        response.passedHeaders = translation.headers(of: head, answering: request)
        let isPage =
            request.wantsDocument && head.status != 206 && upstream.length != 0
            && head["content-type"]?.lowercased().hasPrefix("text/html") == true && head["content-encoding"] == nil
        if head.status == 101 {
            guard request.asksForWebSocket else { throw Upstream.Broken() }
            response.body = .upgrade { [early = Array(upstream.buffer)] client, received in
                await untilFirstReturns(
                    { await Self.copy(received, thenAllOf: client, to: socket) },
                    { await Self.copy(early, thenAllOf: socket, to: client) })
            }
        } else if request.method == "HEAD" {
            response.length = head["content-length"].flatMap { Int($0) }.flatMap { $0 >= 0 ? $0 : nil }
            response.body = .stream { _ in }
        } else if !isPage, let length = upstream.length, length <= upstream.buffer.count {
            response.body = .bytes(Array(upstream.buffer.prefix(length)))
        } else {
            let rewriter = isPage ? PageRewriter(translation, policy: head["content-security-policy"]) : nil
            response.length = isPage ? nil : upstream.length
            response.body = .stream { [upstream] in await Self.relay(upstream, through: rewriter, to: $0) }
        }
        return response
    }

    private static func relay(_ source: Upstream, through page: PageRewriter?, to stream: ResponseStream) async {
        var (upstream, rewriter) = (source, page)
        do {
            while let piece = try await upstream.next() { try await stream.write(rewriter?.rewrite(piece) ?? piece) }
            if let rest = rewriter?.rewrite(nil) { try await stream.write(rest) }
        } catch {
            // The browser must not take a body that broke off for a whole one.
            stream.abort()
        }
    }

    private static func copy(_ first: [UInt8], thenAllOf source: AsyncSocket, to target: AsyncSocket) async {
        guard await target.write(first) else { return }
        while let bytes = await source.read(), await target.write(bytes) {}
    }

    private func waitingPage(for request: HTTPRequest, _ reason: String) -> HTTPResponse {
        guard request.method == "GET", request.wantsDocument else { return page(502, reason) }
        var response = page(503, "\(reason) This page opens the app as soon as it is up.")
        response.headers["Refresh"] = "1"
        return response
    }

    /// `sentence` is ILS's own, with nothing in it from a request.
    private func page(_ status: Int, _ sentence: String) -> HTTPResponse {
        let html = """
            <!doctype html><html lang="en"><title>Preview</title><meta name="color-scheme" content="dark light">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <p style="max-width: 24em; margin: 30vh auto; padding: 16px; font: 1rem/1.5 system-ui">\(sentence)</p>
            """
        var response = HTTPResponse(status: status, contentType: "text/html; charset=utf-8", bytes: html.utf8)
        response.headers["Cache-Control"] = "no-store"
        return response
    }
}

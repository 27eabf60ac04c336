import HTTPServer
import HostSystem
import ILSShared

/// A route's handler. Unless it is public, it runs only for a paired device.
package struct Handler: Sendable {
    package let isPublic: Bool
    /// Whether a stranger gets it over plain HTTP too, which is only for the root certificate and its guide.
    let isForPlainHTTP: Bool
    package let run: @Sendable (Call) async throws -> HTTPResponse

    package init(
        isPublic: Bool = false, isForPlainHTTP: Bool = false,
        run: @escaping @Sendable (Call) async throws -> HTTPResponse
    ) {
        self.isForPlainHTTP = isForPlainHTTP
        self.isPublic = isPublic
        self.run = run
    }
}

/// What a browser gets in place of the page that it asked for.
package protocol FailurePages: Sendable {
    func page(for error: APIError) -> HTTPResponse
    /// For a request without a credential, which the browser may still hold in its storage.
    func pageForUnknownBrowser(_ request: HTTPRequest) async -> HTTPResponse
}

/// The pipeline for every request: routing, authentication, the handler, and one format for all errors.
package struct Application: HTTPResponder {
    private let router: Router<Handler>
    private let gate: Gate
    private let log: Log
    private let pages: any FailurePages

    private static let polledByPost = [Routes.presence.route.pattern, Routes.proveIdentity.route.pattern]

    package static let contentPolicy = """
        default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
        form-action 'self'; manifest-src 'self'; base-uri 'none'; frame-ancestors 'none'
        """
    private static let standardHeaders = [
        "Content-Security-Policy": contentPolicy,
        "X-Content-Type-Options": "nosniff",
        // Not `no-referrer`: with that, browsers send `Origin: null` with our own forms.
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-store",
    ]

    package init(router: Router<Handler>, gate: Gate, log: Log, pages: any FailurePages) {
        self.router = router
        self.gate = gate
        self.log = log
        self.pages = pages
    }

    package func respond(to request: HTTPRequest) async -> HTTPResponse {
        let start = ContinuousClock.now
        let match = router.match(method: request.method, path: request.path)
        // Log the route's pattern, not the path, so that nothing that a client chose reaches the log.
        let route = if case .found(_, let pattern, _) = match { "\(request.method) \(pattern)" } else { "unknown" }
        var response: HTTPResponse
        do {
            response = try await dispatch(request, to: match)
        } catch let error as APIError where error.code == .unauthorized && Self.isNavigation(request) {
            response = await pages.pageForUnknownBrowser(request)
        } catch let error as APIError {
            response = failure(error, for: request)
        } catch {
            log.error("request.failed", error, ["route": route])
            let unexplained = APIError(.internalError, "Something went wrong on the server. Its log has more.")
            response = failure(APIError(explaining: error) ?? unexplained, for: request)
        }
        // Cloudflare replaces the body of a 502 with a page of its own, and the reason would be lost.
        if response.status == 502, request.headers["cf-ray"] != nil { response.status = 424 }
        let milliseconds = Int(start.duration(to: .now) / .milliseconds(1))
        // Apps poll, and logging every poll would bury all other entries.
        let isPoll = request.method == "GET" || Self.polledByPost.contains(request.path)
        let isRoutine = isPoll && response.status == 200 && milliseconds < 500
        if !isRoutine {
            log.info("request", ["route": route, "status": "\(response.status)", "ms": "\(milliseconds)"])
        }
        return secured(response)
    }

    package func respond(to request: HTTPRequest, refusal: HTTPServer.Refusal) -> HTTPResponse {
        let error =
            switch refusal {
            case .bodyTooLarge(let limit): APIError(.tooLarge, "The request is over the limit of \(limit >> 20) MB.")
            case .tooManyStreams(let limit): APIError(.unavailable, "The limit of \(limit) open streams is reached.")
            case .tooManyUploads: APIError(.unavailable, "Too many large requests are arriving at once. Try again.")
            case .shuttingDown: APIError.shuttingDown
            }
        return secured(failure(error, for: request))
    }

    private func dispatch(_ request: HTTPRequest, to match: Router<Handler>.Match) async throws -> HTTPResponse {
        var call = Call(request: request)
        var found: Handler?
        if case .found(let handler, _, let parameters) = match {
            (found, call.request.parameters) = (handler, parameters)
        }
        if gate.isExposed(request) {
            guard let found, found.isForPlainHTTP else { return try refusePlainHTTP(request) }
            return try await found.run(call)
        }
        try await gate.checkHost(of: request)
        if let found, found.isPublic { return try await found.run(call) }
        // Authenticate first, so that an unpaired client does not even learn which routes exist.
        let device = try await gate.admit(request)
        call.device = device
        switch match {
        case .found(let handler, let pattern, _):
            guard device.isLink != true || Routes.openToLinks.contains(Route(method: request.method, pattern: pattern))
            else {
                throw APIError(.forbidden, "A linked machine may not do this. Open ILS on the machine itself.")
            }
            return gate.endingOnRevocation(of: device, try await handler.run(call))
        case .wrongMethod(let allowed):
            let methods = allowed.joined(separator: ", ")
            var response = failure(APIError(.methodNotAllowed, "This address takes only \(methods)."), for: request)
            response.headers["Allow"] = methods
            return response
        case .notFound:
            throw APIError(.notFound, "There is nothing at this address.")
        }
    }

    private static func isNavigation(_ request: HTTPRequest) -> Bool {
        request.method == "GET" && request.wantsPage && request.isFromBrowser && request.bearerToken == nil
            && request.headers["x-ils-sign-in"] == nil
    }

    private func refusePlainHTTP(_ request: HTTPRequest) throws -> HTTPResponse {
        // The empty fragment keeps the browser from carrying a pairing code along.
        if request.method == "GET", request.wantsPage, gate.hasCertificateGuide {
            return .redirect(to: "/certificate#")
        }
        throw APIError(
            .forbidden,
            "ILS does not answer plain HTTP here. Use the https link that `ils pair` prints. A proxy on another host "
                + "needs `--allow-plain-http`.")
    }

    private func failure(_ error: APIError, for request: HTTPRequest) -> HTTPResponse {
        let wantsPage = request.wantsPage && !request.path.hasPrefix("/api/")
        var response = wantsPage ? pages.page(for: error) : HTTPResponse.json(error)
        response.status = error.code.httpStatus
        response.headers["Retry-After"] = error.retryAfter.map(String.init)
        return response
    }

    private func secured(_ response: HTTPResponse) -> HTTPResponse {
        var response = response
        response.headers.merge(Self.standardHeaders) { own, _ in own }
        return response
    }
}

import HTTPServer
import ILSAPI
import ILSShared

/// What a page does after one of its forms was sent. A script sends them, so a failure leaves all that was typed.
enum Outcome {
    /// Stay, and bring the page's list up to date.
    case refresh
    case reload
    case go(to: String)
    /// Put this in the form's place.
    case show(HTML)
    /// Show this in the form.
    case refuse(HTML, status: Int)

    var response: HTTPResponse {
        switch self {
        case .refresh: return HTTPResponse(status: 204)
        case .reload: return HTTPResponse(status: 205)
        case .go(let address): return HTTPResponse(status: 204, headers: ["Location": address])
        case .show(let html): return .html(html)
        case .refuse(let html, let status):
            var response = HTTPResponse.html(html)
            response.status = status
            return response
        }
    }
}

extension Router<ILSAPI.Handler> {
    typealias Action = @Sendable (Call) async throws -> Outcome

    mutating func page(
        _ pattern: String, _ show: @escaping @Sendable (Call) async throws -> HTTPResponse, submit: Action? = nil
    ) {
        add("GET", pattern, ILSAPI.Handler(run: show))
        if let submit { action(pattern, submit) }
    }

    mutating func action(_ pattern: String, _ act: @escaping Action) {
        let handler = ILSAPI.Handler { call in
            do {
                return try await act(call).response
            } catch let problem as APIError {
                let banner = Component.banner(problem.reason, tone: .error)
                return Outcome.refuse(banner, status: problem.code.httpStatus).response
            }
        }
        add("POST", pattern, handler)
    }
}

extension Call {
    /// A field of the posted form. Browsers send every line break as CRLF.
    func posted(_ name: String) -> String { (request.form[name] ?? "").replacing("\r\n", with: "\n") }

    /// What a `Component.toggle` asks for.
    var switchesOn: Bool { posted("on") == "true" }

    /// The name in the query. In a path, a browser would resolve one such as `..`.
    var subject: String { text("name") ?? "" }
}

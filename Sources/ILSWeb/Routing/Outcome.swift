import HTTPServer
import ILSShared

/// What a page does after a form is submitted. A script submits the form, so a failure keeps the typed text.
enum Outcome {
    /// Stay, and bring the page's list up to date.
    case refresh
    case reload
    case go(to: String)
    /// Put this in the form's place.
    case show(HTML)
    /// Show this in the form.
    case refuse(HTML, because: APIError)

    var response: HTTPResponse {
        switch self {
        case .refresh: HTTPResponse(status: 204)
        case .reload: HTTPResponse(status: 205)
        case .go(let address): HTTPResponse(status: 204, headers: ["Location": address])
        case .show(let html): .html(html)
        case .refuse(let html, let problem): .html(html).withStatus(of: problem)
        }
    }
}

import HTTPServer
import ILSAccess
import ILSShared

/// A request that has passed the gate, with checked access to its parts.
package struct Call: Sendable {
    package var request: HTTPRequest
    /// Nil on a public route.
    package var device: Device?

    /// The route's `:id` segment.
    package var id: String { request.parameters["id"] ?? "" }

    /// The route's `:name` segment.
    package var name: String { request.parameters["name"] ?? "" }

    package var projectID: String? { text("projectId") }
    package var scope: ConfigScope? { text("scope").map(ConfigScope.init) }

    /// Who is asking, as far as can be told: behind a proxy on this machine, the address that the proxy saw.
    package var clientAddress: String {
        let isLocal = request.peerAddress.hasPrefix("127.") || request.peerAddress == "::1"
        let forwarded = request.headers["x-forwarded-for"]?.split(whereSeparator: { $0 == "," || $0 == " " }).last
        return isLocal ? forwarded.map(String.init) ?? request.peerAddress : request.peerAddress
    }

    package func pairedDevice() throws -> Device {
        guard let device else { throw APIError(.unauthorized, "This device is not paired.") }
        return device
    }

    /// An empty value counts as absent.
    package func text(_ name: String) -> String? { request.query[name].flatMap { $0.isEmpty ? nil : $0 } }

    package func number(_ name: String, in range: ClosedRange<Int>) throws -> Int? {
        guard let text = text(name) else { return nil }
        guard let number = Int(text), range.contains(number) else {
            throw APIError(
                .validation, "The \(name) must be a whole number from \(range.lowerBound) to \(range.upperBound).")
        }
        return number
    }

    package func flag(_ name: String) throws -> Bool {
        guard let text = text(name) else { return false }
        guard let flag = Bool(text) else { throw APIError(.validation, "The \(name) parameter must be true or false.") }
        return flag
    }

    /// Whether the client asks for secrets as they are, and not masked.
    package var reveals: Bool { text("reveal") == "true" }

    /// The slice that `page` and `limit` ask for.
    package func window(maximum: Int = 500, usual: Int = 50) throws -> Window {
        let limit = try number("limit", in: 1...maximum) ?? usual
        return Window(offset: (try number("page", in: 1...1_000_000_000) ?? 1) * limit - limit, limit: limit)
    }
    package var arrival: ServerIdentity.Arrival {
        ServerIdentity.Arrival(headers: request.headers)
    }

    package func processOrder() throws -> HostProcess.Order {
        guard let order = HostProcess.Order(rawValue: text("sort") ?? "cpu") else {
            throw APIError(.validation, "The sort must be cpu, memory, name or pid.")
        }
        return order
    }
}

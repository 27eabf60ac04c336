import Foundation
import ILSShared

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension ILSClient {
    /// `id` fills in the route's `:id` or `:name`, and `name` the second of a route that has both. What is nil in `query` is left out.
    func request<Input: Encodable, Output>(
        _ endpoint: Endpoint<Input, Output>, id: String? = nil, name: String? = nil, query: Query = [:],
        body: Input? = nil
    ) throws -> URLRequest {
        let base = Self.base(of: address)
        let path = endpoint.route.pattern.replacing(/:(id|name)/) {
            Self.encode(($0.1 == "name" ? name : nil) ?? id ?? "")
        }
        let fields = query.compactMap { name, value in value.map { "\(name)=\(Self.encode($0.description))" } }
        guard let url = URL(string: base + path + (fields.isEmpty ? "" : "?") + fields.sorted().joined(separator: "&"))
        else { throw ILSError.unreachable("This is not a valid server address.") }
        var request = URLRequest(url: url)
        request.timeoutInterval = silenceLimit
        request.httpMethod = endpoint.route.method
        request.setValue(token.map { "Bearer \($0)" }, forHTTPHeaderField: "Authorization")
        if endpoint.route.method != "GET" {
            request.setValue("application/json", forHTTPHeaderField: "Content-Type")
            request.httpBody = try Self.json(of: body)
        }
        return request
    }

    /// The same request, to another address of the server.
    func moving(_ request: URLRequest, to other: URL) -> URLRequest {
        var moved = request
        let pathAndQuery = request.url?.absoluteString.dropFirst(Self.base(of: address).count) ?? ""
        moved.url = URL(string: Self.base(of: other) + pathAndQuery)
        return moved
    }

    private static func base(of address: URL) -> String {
        address.absoluteString.hasSuffix("/") ? String(address.absoluteString.dropLast()) : address.absoluteString
    }

    private static func json(of body: (some Encodable)?) throws -> Data {
        guard let body else { return Data("{}".utf8) }
        guard let json = try? WireFormat.encoder.encode(body) else {
            throw ILSError.refused(APIError(.validation, "A number in the request is not finite."))
        }
        return json
    }

    /// Stricter than `URLComponents`, which leaves `+` and `/` as they are.
    private static func encode(_ text: String) -> String {
        let unreserved = CharacterSet(charactersIn: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_")
        return text.addingPercentEncoding(withAllowedCharacters: unreserved) ?? ""
    }
}

import Foundation

/// A GET of JSON from an outside service.
package struct HTTPGet: Sendable {
    /// The name of the service in error messages.
    package let service: String
    package let address: String
    package var query: [String: String]
    package var headers: [String: String]

    package init(service: String, address: String, query: [String: String] = [:], headers: [String: String] = [:]) {
        (self.service, self.address, self.query, self.headers) = (service, address, query, headers)
    }

    package var url: String {
        let unreserved = CharacterSet(charactersIn: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.")
        let fields = query.map { "\($0)=\($1.addingPercentEncoding(withAllowedCharacters: unreserved) ?? "")" }
        return address + (fields.isEmpty ? "" : "?") + fields.sorted().joined(separator: "&")
    }

    /// Headers go through standard input, since other users can read a command line.
    /// After a redirect, curl sends `Authorization` to no other host.
    package func send(through http: HTTPClient) async throws -> HTTPReply {
        let arguments = [
            "--location", "--max-redirs", "3", "--connect-timeout", "10", "--max-filesize", "8000000",
            "--header", "@-", "--url", url,
        ]
        let input = headers.map { "\($0): \($1)\n" }.joined()
        return try await http.run(arguments, input: input, seconds: 30, to: service)
    }
}

import Foundation
import HostSystem

/// A POST through `curl` whose address and headers are secrets, and so stay off the command line.
package struct HTTPPost: Sendable {
    package let address: String
    package let headers: [String: String]
    package let body: [UInt8]
    private let needsHTTP2: Bool

    package init(address: String, headers: [String: String], body: [UInt8], needsHTTP2: Bool = false) {
        (self.address, self.headers, self.body, self.needsHTTP2) = (address, headers, body, needsHTTP2)
    }

    /// The parts of an address that can be posted to, or nil.
    package static func parts(of address: String) -> URLComponents? {
        guard address.utf8.count <= 2048, address.utf8.allSatisfy({ (0x21...0x7E).contains($0) }),
            let parts = URLComponents(string: address), parts.host?.isEmpty == false,
            ["http", "https"].contains(parts.scheme?.lowercased())
        else { return nil }
        return parts
    }

    /// Does not follow redirects. `service` names the service in errors.
    package func send(to service: String, through http: HTTPClient) async throws -> HTTPReply {
        try await http.folder.withScratchPath { bodyFile in
            try await offload { try Files.replace(bodyFile, with: body) }
            let arguments = [
                "--connect-timeout", "8", "--max-filesize", "1000000", "--data-binary", "@\(bodyFile)", "--config", "-",
            ]
            return try await http.run(
                arguments + (needsHTTP2 ? ["--http2-prior-knowledge"] : []),
                input: Self.curlConfiguration(address: address, headers: headers), seconds: 15,
                to: service)
        }
    }

    /// For `--config -`.
    package static func curlConfiguration(address: String, headers: [String: String]) -> String {
        let options = [("url", address)] + headers.map { ("header", "\($0): \($1)") }
        return options.map { "\($0) = \"\($1.replacing("\\", with: "\\\\").replacing("\"", with: "\\\""))\"\n" }
            .joined()
    }
}

extension URLComponents {
    package var origin: String {
        let usualPort = scheme?.lowercased() == "https" ? 443 : 80
        return "\(scheme ?? "")://\(encodedHost ?? "")".lowercased()
            + (port.map { $0 == usualPort ? "" : ":\($0)" } ?? "")
    }
}

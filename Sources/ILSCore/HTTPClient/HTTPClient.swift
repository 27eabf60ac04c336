import Foundation
import HostSystem
import ILSShared

/// Makes all requests to outside services, through `curl`. On Linux, merely linking URLSession would add 6.5 MB to a
/// server that may never make a request.
package struct HTTPClient: Sendable {
    let settings: ServiceSettings
    let folder: DataFolder

    /// Secrets belong in `input`, since other users can read a command line. `service` names the service in errors.
    package func run(_ arguments: [String], input: String, seconds: Int, to service: String) async throws -> HTTPReply {
        // `--disable`, which keeps the user's `.curlrc` out, counts only as the first argument.
        let common = [
            "--disable", "--silent", "--show-error", "--write-out", HTTPReply.curlFormat, "--globoff", "--proto",
            "=http,https",
            "--max-time", "\(seconds)", "--user-agent", "ILS/\(settings.version)",
        ]
        let command = try await settings.requiredCommand("curl", common + arguments, in: folder.path)
        // A little later than curl's own limit, so that curl can say what took too long.
        let (output, exit) = try await command.run(input: Array(input.utf8), timeout: .seconds(seconds + 2))
        guard exit.status == 0 else {
            throw APIError(.upstream, "\(service) cannot be reached. \(Self.cause(in: exit.errors))")
        }
        return HTTPReply(curlOutput: output)
    }

    package static func cause(in curlErrors: String) -> String {
        String(curlErrors.replacing(/curl:\s\(\d+\)\s/, with: "").prefix { !$0.isNewline })
    }
}

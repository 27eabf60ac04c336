import Foundation
import HostSystem
import ILSCore
import ILSPresentation

/// How to run `cloudflared`, and what its log means.
package enum Cloudflared {
    package enum News: Equatable {
        case quickAddress(String)
        /// A named tunnel has received its routes. `address` is the one that leads to this server, if any.
        case routes(address: String?)
        case connected(index: Int)
        case disconnected(index: Int)
        /// Cloudflare no longer knows the tunnel. `cloudflared` would retry forever.
        case disowned
        case invalidToken
        case complaint(String)
    }

    /// The only `TUNNEL_` variables that are passed on. Others could redirect the log or select another tunnel.
    private static let keptVariables = ["TUNNEL_TRANSPORT_PROTOCOL", "TUNNEL_EDGE_IP_VERSION", "TUNNEL_REGION"]

    /// Without a token it is a quick tunnel. Nil if the program is not installed.
    package static func command(to listener: Listener, token: String?, settings: ServiceSettings) async -> Command? {
        guard var command = await program(settings) else { return nil }
        // The routes in the user's own configuration would override ours.
        command.arguments = ["tunnel", "--no-autoupdate", "--config", "/dev/null", "--grace-period", "1s"]
        // A quick tunnel would otherwise insist on QUIC, which fails where UDP is blocked.
        if settings.environment.variable("TUNNEL_TRANSPORT_PROTOCOL") == nil {
            command.arguments += ["--protocol", "auto"]
        }
        command.arguments += (token == nil ? [] : ["run"]) + ["--url", listener.localURL]
        // The certificate is for a host name and would not match. Skipping the check is safe on this local hop.
        if listener.givenCertificate != nil { command.arguments.append("--no-tls-verify") }
        command.environment = command.environment.filter {
            !$0.key.hasPrefix("TUNNEL_") || keptVariables.contains($0.key)
        }
        // The token goes in the environment, since every user of the machine can read arguments.
        command.environment["TUNNEL_TOKEN"] = token
        command.mergesErrors = true
        return command
    }

    package static func program(_ settings: ServiceSettings) async -> Command? {
        guard let path = settings.cloudflared else { return await settings.command("cloudflared", [], in: "/") }
        guard await offload({ Files.isProgram(path) }) else { return nil }
        let environment = settings.environment.inheritedByChildren
        return Command(path: path, arguments: [], environment: environment, directory: "/")
    }

    /// Parses a log line: the time, a level, a message and `name=value` fields. A fatal error is printed without these.
    /// `takesNetwork` says whether a route to one of the machine's network addresses would be answered.
    package static func news(in line: String, port: Int, takesNetwork: Bool = true) -> [News] {
        guard let (_, level, message) = line.wholeMatch(of: /\d{4}-\S+ ([A-Z]{3}) (.*)/)?.output else {
            if line.hasPrefix("Provided Tunnel token is not valid") { return [.invalidToken] }
            // Lines from Go's own logger start with the date and are only advice, so they are ignored.
            return line.first?.isLetter == true ? [.complaint(Wording.oneLine(line, limit: 300))] : []
        }
        let isError = ["ERR", "FTL"].contains(level) && !message.hasPrefix("Configuration file /dev/null")
        return (isError ? [.complaint(Wording.oneLine(String(message), limit: 300))] : [])
            + [event(in: message, port: port, takesNetwork: takesNetwork)].compactMap { $0 }
    }

    private static func event(in message: Substring, port: Int, takesNetwork: Bool) -> News? {
        let index = message.firstMatch(of: /\bconnIndex=(\d+)/).flatMap { Int($0.1) } ?? 0
        if message.hasPrefix("Registered tunnel connection") { return .connected(index: index) }
        let losses = ["Unregistered tunnel", "Retrying connection", "Connection terminated", "Lost connection"]
        if losses.contains(where: message.hasPrefix) { return .disconnected(index: index) }
        if message.hasPrefix("Register tunnel error"), message.contains("Unauthorized") { return .disowned }
        if message.hasPrefix("Updated to new configuration") {
            return .routes(address: address(in: message, port: port, takesNetwork: takesNetwork))
        }
        // The address is printed alone inside a box. Other lines have the URLs of the terms of use and of the service
        // that creates tunnels.
        return message.wholeMatch(of: /\|\s+(https:\/\/\S+)\s+\|/).flatMap { Origin(String($0.1)) }
            .map { .quickAddress($0.url) }
    }

    private struct Configuration: Decodable {
        struct Rule: Decodable { let (hostname, service): (String?, String?) }

        let ingress: [Rule]?
    }

    /// The configuration is JSON inside a quoted string.
    private static func address(in message: Substring, port: Int, takesNetwork: Bool) -> String? {
        guard let start = message.firstIndex(of: "\""), let end = message.lastIndex(of: "\""),
            let json = try? JSONDecoder().decode(String.self, from: Data(message[start...end].utf8)),
            let rules = (try? JSONDecoder().decode(Configuration.self, from: Data(json.utf8)))?.ingress
        else { return nil }
        let hosts = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"] + (takesNetwork ? Network.ownAddresses() : [])
        return rules.lazy.filter { rule in
            hosts.contains { rule.service.flatMap(Origin.init)?.authority == "\($0):\(port)" }
        }.compactMap { $0.hostname.flatMap(Origin.init)?.url }.first
    }
}

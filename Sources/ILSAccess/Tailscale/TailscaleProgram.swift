import Foundation
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// The `tailscale` command, and what its answers mean. Failures are sentences that say what to do.
struct TailscaleProgram: Sendable {
    /// The part of `tailscale status --json` that ILS reads.
    struct Status: Decodable, Sendable {
        struct Node: Decodable {
            enum CodingKeys: String, CodingKey { case name = "DNSName" }

            let name: String?
        }

        enum CodingKeys: String, CodingKey {
            case state = "BackendState"
            case addresses = "TailscaleIPs"
            case certificateNames = "CertDomains"
            case node = "Self"
        }

        let state: String
        let addresses: [String]?
        let certificateNames: [String]?
        let node: Node?

        var name: String? { node?.name.flatMap(Origin.init)?.host }

        /// Why `tailscale serve` cannot work, if that shows here.
        var obstacle: String? {
            switch state {
            case "Running": name != nil && certificateNames?.isEmpty == false ? nil : TailscalePhrase.noHTTPS
            case "NeedsLogin": TailscalePhrase.loggedOut
            case "NeedsMachineAuth": TailscalePhrase.notApproved
            case "Stopped": TailscalePhrase.stopped
            default: TailscalePhrase.starting
            }
        }
    }

    /// The part of `tailscale serve status --json` that ILS reads.
    struct Served: Decodable, Sendable {
        struct Site: Decodable {
            enum CodingKeys: String, CodingKey { case handlers = "Handlers" }

            let handlers: [String: [String: JSONValue]]?
        }

        enum CodingKeys: String, CodingKey {
            case listeners = "TCP"
            case sites = "Web"
            case foreground = "Foreground"
        }

        var listeners: [String: [String: JSONValue]]?
        var sites: [String: Site]?
        var foreground: [String: Served]?

        var ports: Set<Int> {
            Set((listeners ?? [:]).keys.compactMap { Int($0) } + (foreground ?? [:]).values.flatMap(\.ports))
        }

        /// Whether the root path at this name and port leads to the target.
        func leads(_ name: String, port: Int, to target: String) -> Bool {
            sites?["\(name):\(port)"]?.handlers?["/"]?["Proxy"] == .string(target)
        }
    }

    private let command: Command

    /// Nil if it is not installed.
    init?(settings: ServiceSettings) async {
        let apps = ["", settings.home].map { "\($0)/Applications/Tailscale.app/Contents/MacOS/Tailscale" }
        var candidates = [settings.environment.variable("ILS_TAILSCALE")].compactMap(\.self)
        if candidates.isEmpty {
            candidates = [await settings.command("tailscale", [], in: "/")?.path].compactMap(\.self) + apps
        }
        guard let path = await offload({ [candidates] in candidates.first(where: Files.isProgram) }) else { return nil }
        var environment = settings.environment.inheritedByChildren
        // Without it, the Mac app's program opens its window when no terminal has started it.
        environment["TAILSCALE_BE_CLI"] = "1"
        command = Command(path: path, arguments: [], environment: environment, directory: "/")
    }

    func status() async throws -> Status { try await json(["status", "--json", "--peers=false"]) }

    func served() async throws -> Served { try await json(["serve", "status", "--json"]) as Served? ?? Served() }

    /// Returns what it printed. It can succeed without having done anything, so read `served` afterwards.
    func serve(_ target: String, onPort port: Int) async throws -> String {
        try await run(["serve", "--bg", "--https=\(port)", target])
    }

    /// Without the path, it would also remove whatever the user has since put on that port.
    func stopServing(onPort port: Int) async throws {
        _ = try await run(["serve", "--https=\(port)", "--set-path=/", "off"])
    }

    private func json<Value: Decodable>(_ arguments: [String]) async throws -> Value {
        let output = try await run(arguments)
        do { return try JSONDecoder().decode(Value.self, from: Data(output.utf8)) } catch {
            throw APIError(
                .unavailable, "`tailscale \(arguments.joined(separator: " "))` gave an answer that ILS cannot read.")
        }
    }

    private func run(_ arguments: [String]) async throws -> String {
        var command = command
        command.arguments = arguments
        let (output, exit) = try await command.run(timeout: .seconds(8))
        guard exit.status != 0 else { return output }
        if exit.errors.contains("Access denied") { throw APIError(.unavailable, TailscalePhrase.notOperator) }
        if exit.errors.contains("failed to connect") { throw APIError(.unavailable, TailscalePhrase.notRunning) }
        throw APIError(.unavailable, TailscalePhrase.refusal(output + exit.errors))
    }
}

import Foundation
import ILSCore
import ILSShared

/// Searches the official MCP registry, and turns its records into definitions for the user to complete.
package struct MCPRegistry: Sendable {
    let server: ServiceSettings
    let cache: HTTPCache

    /// The registry looks for the text in names only.
    package func search(_ text: String?, cursor: String? = nil) async throws -> Findings<MCPListing> {
        guard (text ?? "").count <= 200, (cursor ?? "").count <= 1000 else {
            throw APIError(.validation, "The search text q may have 200 characters, and the cursor 1000.")
        }
        let registry = server.address("ILS_MCP_REGISTRY", otherwise: "https://registry.modelcontextprotocol.io")
        let query = ["version": "latest", "limit": "30", "search": text, "cursor": cursor].compactMapValues(\.self)
        let request = HTTPGet(service: "The MCP registry", address: registry + "/v0.1/servers", query: query)
        let reply = try await cache.json(request, freshFor: 3600, quota: "registry") { _ in }
        let items = (reply["servers"]?.elements ?? []).compactMap(Self.listing)
        let next = reply[["metadata", "nextCursor"]]?.string.flatMap { $0.isEmpty ? nil : $0 }
        var findings = Findings(items: items, total: items.count, hasMore: next != nil)
        findings.nextCursor = next
        return findings
    }

    private static func listing(_ record: JSONNode) -> MCPListing? {
        guard let server = record["server"], let name = server["name"]?.string,
            record[["_meta", "io.modelcontextprotocol.registry/official", "status"]]?.string != "deleted"
        else { return nil }
        var listing = MCPListing(name: name)
        listing.description = server["description"]?.string
        listing.version = server["version"]?.string
        listing.options =
            (server["remotes"]?.elements ?? []).flatMap(remote)
            + (server["packages"]?.elements ?? []).compactMap(package)
        let shortName = shortName(of: name)
        for index in listing.options.indices { listing.options[index].definition.name = shortName }
        return listing
    }

    /// Many records are named like `com.vendor/mcp`, where only the vendor tells them apart.
    private static func shortName(of name: String) -> String {
        let (last, vendor) = (Folder(path: name).name, name.prefix { $0 != "/" }.split(separator: "."))
        let isGeneric = last.lowercased().split { !$0.isLetter }.allSatisfy {
            ["mcp", "server", "remote"].contains(String($0))
        }
        let owner = vendor.starts(with: ["io", "github"]) ? vendor.dropFirst(2) : vendor.dropFirst()
        return ((isGeneric ? owner.first.map(String.init) : nil) ?? last).replacing(/[^A-Za-z0-9_-]+/, with: "-")
    }

    private static func remote(_ remote: JSONNode) -> [MCPListing.Option] {
        let types = ["streamable-http": MCPTransport.http, "sse": .sse]
        guard let type = remote["type"]?.string.flatMap({ types[$0] }), let url = remote["url"]?.string else {
            return []
        }
        let headers = inputs(remote["headers"])
        var definition = MCPDefinition()
        definition.type = type
        definition.url = filling(url, from: remote)
        definition.headers = values(of: headers)
        let plain = MCPListing.Option(label: type.rawValue, definition: definition, hints: headers.compactMap(hint))
        // A login is often optional, since the server also has OAuth or a free tier.
        let login = (remote["headers"]?.elements ?? []).filter {
            !headers.contains($0)
                && ($0["isSecret"]?.bool == true || $0["name"]?.string?.lowercased() == "authorization")
        }
        guard !login.isEmpty else { return [plain] }
        definition.headers = values(of: headers + login)
        let label = "\(type.rawValue) with \(values(of: login).keys.sorted().joined(separator: " and "))"
        return [
            plain, MCPListing.Option(label: label, definition: definition, hints: (headers + login).compactMap(hint)),
        ]
    }

    /// The program comes from the kind of package, never from the record.
    private static func package(_ package: JSONNode) -> MCPListing.Option? {
        guard let kind = package["registryType"]?.string, let name = package["identifier"]?.string,
            (package[["transport", "type"]]?.string ?? "stdio") == "stdio"
        else { return nil }
        let pinned = name + (package["version"]?.string.map { "@\($0)" } ?? "")
        let variables = inputs(package["environmentVariables"])
        let (runtime, own) = (inputs(package["runtimeArguments"]), inputs(package["packageArguments"]))
        let (before, after) = (runtime.flatMap(words), own.flatMap(words))
        var definition: MCPDefinition
        switch kind {
        case "npm":
            definition = MCPDefinition(command: "npx", args: ["-y"] + before.filter { $0 != "-y" } + [pinned] + after)
        case "pypi":
            definition = MCPDefinition(
                command: "uvx", args: before + [before.contains("--from") ? name : pinned] + after)
        case "oci":
            let passed = values(of: variables).keys.sorted().flatMap { ["-e", $0] }
            definition = MCPDefinition(
                command: "docker", args: ["run", "-i", "--rm"] + passed + before + [name] + after)
        default:
            return nil
        }
        (definition.type, definition.env) = (.stdio, values(of: variables))
        return MCPListing.Option(
            label: kind, definition: definition, hints: (variables + runtime + own).compactMap(hint))
    }

    /// The inputs that are fixed or required. The user can add the optional ones.
    private static func inputs(_ list: JSONNode?) -> [JSONNode] {
        (list?.elements ?? []).filter { $0["value"] != nil || $0["isRequired"]?.bool == true }
    }

    private static func value(of input: JSONNode) -> String? {
        (input["value"] ?? input["default"])?.string.map { filling($0, from: input) }
    }

    /// Replaces each `{variable}` that the record has a value or a default for.
    private static func filling(_ text: String, from owner: JSONNode) -> String {
        text.replacing(/\{([\w-]+)\}/) { match in
            let variable = owner[["variables", String(match.1)]]
            return (variable?["value"] ?? variable?["default"])?.string ?? String(match.0)
        }
    }

    private static func values(of inputs: [JSONNode]) -> [String: String] {
        Dictionary(inputs.compactMap { input in input["name"]?.string.map { ($0, value(of: input) ?? "") } }) { $1 }
    }

    private static func words(of argument: JSONNode) -> [String] {
        let value = value(of: argument) ?? "{\(argument["valueHint"]?.string ?? "value")}"
        return (argument["type"]?.string == "named" ? [argument["name"]?.string].compactMap(\.self) : []) + [value]
    }

    private static func hint(for input: JSONNode) -> String? {
        guard let name = (input["name"] ?? input["valueHint"])?.string else { return nil }
        return input["description"]?.string.map { "\(name): \($0)" }
    }
}

import Foundation
import HostSystem
import ILSShared
import Testing

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// GitHub and the MCP registry on loopback. `Tools/sandbox/github.py` has the rules.
struct GitHubMock: Sendable {
    static let token = "mock-token"

    let address: String

    /// `options` are further arguments of `publish`, such as `stars` and `links`.
    func publish(_ repository: String, _ files: [String: String], _ options: [String: JSONValue] = [:]) async throws {
        let own: [String: JSONValue] = [
            "repository": .string(repository), "files": .object(files.mapValues { .string($0) }),
        ]
        try await post("publish", .object(options.merging(own) { $1 }))
    }

    func publishMarketplace(_ repository: String, name: String, plugins: JSONValue...) async throws {
        try await post(
            "publish_marketplace",
            ["repository": .string(repository), "name": .string(name), "plugins": .array(plugins), "stars": .number(7)])
    }

    func set(_ attributes: JSONValue) async throws { try await post("set", attributes) }

    func requests() async throws -> [String] {
        let (data, _) = try await URLSession.shared.data(from: #require(URL(string: "\(address)/control/requests")))
        return try JSONDecoder().decode([String].self, from: data)
    }

    private func post(_ action: String, _ body: JSONValue) async throws {
        var request = URLRequest(url: try #require(URL(string: "\(address)/control/\(action)")))
        (request.httpMethod, request.httpBody) = ("POST", try JSONEncoder().encode(body))
        _ = try await URLSession.shared.data(for: request)
    }
}

extension Sandbox {
    /// Like `run`, with the server pointed at a mock. Otherwise its outside addresses lead nowhere.
    static func runWithGitHub(_ test: (Sandbox, GitHubMock) async throws -> Void) async throws {
        try await run {
            try await $0.startGitHub()
        } _: {
            try await test($0, GitHubMock(address: #require($0.environment["ILS_GITHUB_API"])))
        }
    }

    private func startGitHub() async throws {
        let address = try await startMock("github", in: ".github-mock")
        for name in ["ILS_GITHUB_API", "ILS_GITHUB_URL", "ILS_MCP_REGISTRY"] { environment[name] = address }
    }

    /// Runs a script of `Tools/sandbox` that prints its port, and returns its address.
    func startMock(_ name: String, in folder: String) async throws -> String {
        let arguments = ["\(Self.root)/Tools/sandbox/\(name).py", "\(home)/\(folder)"]
        let process = try await ChildProcess.start(command(Self.python, arguments))
        helpers.append(process)
        var port = ""
        for await case .output(let bytes) in process.events {
            port += String(decoding: bytes, as: UTF8.self)
            if port.hasSuffix("\n") { break }
        }
        return "http://127.0.0.1:" + port.dropLast()
    }
}

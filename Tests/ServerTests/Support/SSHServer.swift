import Foundation
import HostSystem
import ILSSSH
import ILSShared
import Testing

/// A real sshd on loopback with its own keys, user and home. `Tools/sandbox/sshd.py` has the rules.
final class SSHServer: @unchecked Sendable {
    struct Details: Decodable {
        let port: Int
        let user, password, code, key, fingerprint, home, folder, authorizedKeys: String
    }

    /// The mocks for user accounts exist only for Linux. Suites say `.enabled(if: SSHServer.isAvailable)`.
    #if os(Linux)
        static let isAvailable = true
    #else
        static let isAvailable = false
    #endif

    private(set) var details: Details
    private let process: ChildProcess

    var log: String { (try? Files.text(of: "\(details.folder)/log")) ?? "" }

    /// Starts a server, runs the test, and cleans up whether or not it passed.
    /// With a sandbox, logins get its home and environment. `settings` are lines of sshd_config.
    static func run(
        in box: Sandbox? = nil, settings: [String] = [], hostKeyType: String = "ed25519", asksForCode: Bool = false,
        isolation: isolated (any Actor)? = #isolation, _ test: (SSHServer) async throws -> Void
    ) async throws {
        let server = try await SSHServer([
            "home": box.map { .string($0.home) } ?? .null,
            "environment": .object((box?.environment ?? [:]).mapValues(JSONValue.string)),
            "settings": .array(settings.map(JSONValue.string)), "host_key_type": .string(hostKeyType),
            "asks_for_code": .bool(asksForCode),
        ])
        do {
            try await test(server)
        } catch {
            Issue.record(
                "\(error is ExpectationFailedError ? "" : "\(error)")\nsshd's log ends: \(server.log.suffix(600))")
        }
        await server.process.stop()
    }

    private init(_ options: JSONValue) async throws {
        let script = "\(Sandbox.root)/Tools/sandbox/sshd.py"
        let arguments = [script, String(decoding: try JSONEncoder().encode(options), as: UTF8.self)]
        process = try await .start(
            Command(path: Sandbox.python, arguments: arguments, environment: ["PATH": "/usr/bin:/bin"], directory: "/"))
        details = try await Self.nextDetails(from: process)
    }

    /// With the host key confirmed, and by default with the server's own Ed25519 user key.
    func login(_ credential: SSHCredential? = nil) throws -> SSHLogin {
        SSHLogin(
            host: "127.0.0.1", port: details.port, username: details.user,
            credential: try credential ?? .key(SSHPrivateKey(details.key)), hostKey: details.fingerprint)
    }

    func connect(_ credential: SSHCredential? = nil) async throws -> SSHConnection {
        try await .connect(login(credential))
    }

    func authorize(_ publicKey: String) throws {
        let known = try Files.text(of: details.authorizedKeys)
        try Files.replace(details.authorizedKeys, with: Array("\(known)\(publicKey)\n".utf8))
    }

    /// Ends sshd and every connection without a goodbye.
    func kill() async throws { try await call("kill") }
    /// After `kill`, on the same port.
    func start() async throws { try await call("start") }
    /// Leaves the connections open and silent, as a lost network does.
    func freeze() async throws { try await call("freeze") }
    func thaw() async throws { try await call("thaw") }
    /// Takes effect at the next start.
    func changeHostKey() async throws { try await call("change_host_key") }

    private func call(_ method: String) async throws {
        process.write(Array("\(method)\n".utf8))
        details = try await Self.nextDetails(from: process)
    }

    private static func nextDetails(from process: ChildProcess) async throws -> Details {
        var printed = Data()
        for await event in process.events {
            if case .exited(let exit) = event { Issue.record("sshd.py ended: \(exit.errors)") }
            if case .output(let bytes) = event { printed += bytes }
            if printed.last == UInt8(ascii: "\n") { break }
        }
        return try JSONDecoder().decode(Details.self, from: printed)
    }
}

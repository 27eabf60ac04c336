import Foundation
import HostSystem
import ILSKit
import ILSShared
import Testing

/// The built `ils` with the real CLI, in a scratch home with a cleared environment, against the model mock.
final class Sandbox: @unchecked Sendable {
    static let root = URL(filePath: #filePath).appending(path: "../../../..").standardized.path
    /// `make test` sets this variable. So does `scripts/sanitize`, along with the sanitizers' options.
    static let ils = ProcessInfo.processInfo.environment["ILS_TEST_SERVER"] ?? "\(root)/.build/debug/ils"
    static let realCLI = "\(root)/.tools/claude"
    static let python = "\(root)/.tools/venv/bin/python"

    let home: String
    let model: ModelMock
    var environment: [String: String]
    private(set) var client = ILSClient(address: URL(filePath: "/"))
    private(set) var serverPID: Int32 = 0
    private var port = 0
    /// The shells around the servers, and mocks. They end with the test.
    var helpers: [ChildProcess] = []

    var project: String { "\(home)/app" }
    var printed: String { read(".stdout") ?? "" }
    var log: String { read(".stderr") ?? "" }

    /// Starts a server, runs the test, and cleans up whether or not it passed.
    static func run(
        _ script: Script = [:], before prepare: (Sandbox) async throws -> Void = { _ in },
        _ test: (Sandbox) async throws -> Void
    ) async throws {
        let sandbox = try await Sandbox(script)
        do {
            try await prepare(sandbox)
            try await sandbox.start()
            try await test(sandbox)
        } catch {
            Issue.record(
                "\(error is ExpectationFailedError ? "" : "\(error)")\nThe log ends: \(sandbox.log.suffix(1000))")
        }
        await sandbox.tearDown()
    }

    private init(_ script: Script) async throws {
        let folder = NSTemporaryDirectory() + "/ils-" + UUID().uuidString.prefix(8)
        for name in ["app", ".tmp", ".ils"] { try Files.makePrivateFolder("\(folder)/\(name)") }
        home = try Files.resolve(folder)
        model = try await ModelMock(script, in: home)
        let shared = try Data(contentsOf: URL(filePath: "\(Self.root)/Tools/sandbox/environment.json"))
        environment = try JSONDecoder().decode([String: String].self, from: shared).merging([
            "HOME": home, "TMPDIR": "\(home)/.tmp", "ILS_CLAUDE": Self.realCLI, "ANTHROPIC_BASE_URL": model.address,
        ]) { $1 }
        for name in ["TSAN_OPTIONS", "ASAN_OPTIONS"] { environment[name] = ProcessInfo.processInfo.environment[name] }
    }

    /// After a restart, the port and the token are the same.
    func start(_ arguments: String...) async throws {
        // A shell that lives on stands in between. Otherwise `ChildProcess` would tidy up after a killed server,
        // which is the next server's job.
        let script = #""$@" >.stdout 2>>.stderr & echo $! >.pid; wait; exec sleep 600"#
        try? FileManager.default.removeItem(atPath: "\(home)/.stdout")
        let arguments = ["-c", script, "sh", Self.ils, "serve", "--port=\(port)"] + arguments
        helpers.append(try await ChildProcess.start(command("/bin/sh", arguments)))
        let address = try await eventually { printed.firstMatch(of: /running at (\S+:(\d+))\n/) }
        port = try #require(Int(address.2))
        serverPID = try await pid(in: ".pid")
        client.address = try #require(URL(string: String(address.1)))
        if client.token == nil { client.token = try await newToken() }
    }

    func stop(_ signal: Int32 = SIGTERM) async throws {
        kill(serverPID, signal)
        try await expectGone(serverPID)
    }

    func restart(_ signal: Int32 = SIGTERM) async throws {
        try await stop(signal)
        try await start()
    }

    func command(_ path: String, _ arguments: [String], in folder: String? = nil) -> Command {
        Command(path: path, arguments: arguments, environment: environment, directory: folder ?? home)
    }

    @discardableResult
    func ils(_ arguments: String...) async throws -> String {
        let (output, exit) = try await command(Self.ils, arguments).run(timeout: .seconds(20))
        try #require(exit.status == 0, "\(exit.errors)")
        return output
    }

    func newToken() async throws -> String { try await ils("token", "create", "test").filter { $0 != "\n" } }

    func newSession(_ options: SessionOptions = SessionOptions()) async throws -> Session {
        try await client.createSession(path: project, trust: true, options: options)
    }

    /// For faults that the real CLI cannot be made to show.
    func useScriptedCLI() throws {
        try write(
            "#!/bin/sh\nexec '\(Self.python)' '\(Self.root)/Tests/scripted_claude.py' \"$@\"\n", to: "claude",
            mode: 0o700)
        environment["ILS_CLAUDE"] = "\(home)/claude"
    }

    /// The ids of all chat processes that the server has started, oldest first.
    func claudePIDs(atLeast count: Int = 1) async throws -> [Int32] {
        try await eventually {
            let pids = log.matches(of: /"claude.started".*"pid":"(\d+)"/).compactMap { Int32($0.1) }
            return pids.count >= count ? pids : nil
        }
    }

    func pid(in file: String) async throws -> Int32 {
        try await eventually { read(file).flatMap { Int32($0.filter(\.isNumber)) } }
    }

    /// The server scans for new descendants of its children twice a second, and records them in `state.db`.
    func waitUntilRecorded(_ pid: Int32) async throws {
        let script = "import sqlite3; print(*sqlite3.connect('.ils/state.db').execute('SELECT * FROM chat_processes'))"
        try await eventually {
            let rows = try await command(Self.python, ["-c", script]).run(timeout: .seconds(10)).output
            return rows.split { !$0.isNumber }.contains("\(pid)") ? true : nil
        }
    }

    /// The tmux server outlives ILS by design.
    func endTerminals() async throws {
        _ = try await command("/usr/bin/tmux", ["-S", "\(home)/.ils/tmux.sock", "kill-server"]).run(
            timeout: .seconds(10))
    }

    func read(_ name: String) -> String? { try? Files.text(of: "\(home)/\(name)") }

    func write(_ text: String, to name: String, mode: mode_t = 0o600) throws {
        let path = "\(home)/\(name)"
        try Files.makePrivateFolder(#require(Files.parent(of: path)))
        try Files.replace(path, with: Array(text.utf8))
        chmod(path, mode)
    }

    private func tearDown() async {
        if ProcessIdentity(pid: serverPID) != nil { try? await stop(SIGINT) }
        if (try? Files.names(in: "\(home)/.ils/processes"))?.isEmpty == false { _ = try? await ils("stop", "--all") }
        for helper in helpers { await helper.stop() }
        await model.stop()
        try? FileManager.default.removeItem(atPath: home)
    }
}

import Foundation
import HostSystem
import ILSShared
import Testing

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// A piece of a prompt, and what the model answers to each call after it. `Tools/sandbox/model.py` has the rules.
typealias Script = [String: [JSONValue]]

extension JSONValue {
    static func reply(_ blocks: JSONValue...) -> JSONValue { .array(blocks) }
    static func failure(_ status: Double, model: JSONValue = "") -> JSONValue {
        ["status": .number(status), "model": model]
    }

    /// With `then`, the reply is held after `words` until the model is released.
    static func text(_ words: String, then: String? = nil) -> JSONValue {
        ["type": "text", "text": .string(words), "then": then.map(JSONValue.string) ?? .null]
    }

    static func think(_ words: String) -> JSONValue { ["type": "thinking", "thinking": .string(words)] }
    static func tool(_ name: String, _ input: JSONValue) -> JSONValue {
        ["type": "tool_use", "name": .string(name), "input": input]
    }
    static func bash(_ command: String) -> JSONValue { tool("Bash", ["command": .string(command)]) }
}

/// What several tests ask of the model.
let commonScript: Script = [
    "Hold": [.reply(.text("First half. ", then: "Second half."))],
    "Touch": [.reply(.bash("python3 -c 'open(\"made\", \"a\").write(\"x\")'")), .reply(.text("Touched."))],
    "Sleep": [
        .reply(
            .bash("python3 -c 'import os, time; print(os.getpid(), file=open(\"../sleeper\", \"w\")); time.sleep(99)'"))
    ],
]

struct ModelMock: Sendable {
    let address: String
    private static let host = ModelHost()

    init(_ script: Script, in folder: String) async throws {
        let file = "\(folder)/.script.json"
        try Files.replace(file, with: Array(JSONEncoder().encode(script.merging(commonScript) { own, _ in own })))
        address = "http://127.0.0.1:" + (try await Self.host.ask("start \(file)"))
    }

    /// The calls that were turns of a chat, oldest first.
    func requests() async throws -> [JSONValue] {
        let (data, _) = try await URLSession.shared.data(from: #require(URL(string: address + "/requests")))
        return try JSONDecoder().decode([JSONValue].self, from: data).filter { $0["tools"] != nil }
    }

    /// All that the model was told in the latest call, as JSON text.
    func lastContext() async throws -> String {
        var request = try #require(await requests().last?.object)
        request["tools"] = nil
        return String(decoding: try WireFormat.encoder.encode(request), as: UTF8.self)
    }

    /// What the user had typed, as the model was told it in the latest call of a chat.
    func lastPrompts() async throws -> [String] {
        let messages = try await requests().last { $0["tools"]?.array?.isEmpty == false }?["messages"]?.array ?? []
        return messages.filter { $0["role"] == "user" }.compactMap { $0["content"] }
            .flatMap { content in content.string.map { [$0] } ?? content.array?.compactMap { $0["text"]?.string } ?? []
            }
            .filter { !$0.hasPrefix("<") }
    }

    func release() async throws {
        var request = URLRequest(url: try #require(URL(string: address + "/release")))
        request.httpMethod = "POST"
        _ = try await URLSession.shared.data(for: request)
    }

    func stop() async { _ = try? await Self.host.ask("stop \(address.split(separator: ":").last ?? "")") }
}

/// The one Python process that runs the mocks of all tests, since starting Python takes longer than many a test.
private actor ModelHost {
    private let turns = AsyncLock()
    private var process: ChildProcess?

    func ask(_ line: String) async throws -> String {
        try await turns.withLock {
            let arguments = ["\(Sandbox.root)/Tools/sandbox/model.py"]
            if process == nil {
                process = try await .start(
                    Command(path: Sandbox.python, arguments: arguments, environment: [:], directory: "/"))
            }
            let process = try #require(process)
            process.write(Array("\(line)\n".utf8))
            var printed = ""
            for await case .output(let bytes) in process.events {
                printed += String(decoding: bytes, as: UTF8.self)
                if printed.hasSuffix("\n") { break }
            }
            return String(printed.dropLast())
        }
    }
}

import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// Shows `claude auth login`, which runs in a terminal on the server, and passes on what the user types.
@MainActor @Observable
public final class ClaudeLoginModel {
    public private(set) var output = ""
    public private(set) var problem: String?
    public var code = ""
    private var terminalID: String?
    private let workspace: Workspace
    /// The widest terminal. A line that fills it goes on in the next.
    private static let width = 500

    public init(in workspace: Workspace) { self.workspace = workspace }

    public var page: URL? { output.firstMatch(of: /https:\/\/\S+/).flatMap { URL(string: String($0.0)) } }
    public var canSend: Bool { terminalID != nil && !code.isEmpty }

    /// The terminal ends with this task.
    public func run() async {
        var request = NewTerminal(cols: Self.width, rows: 24)
        request.logsIn = true
        do {
            terminalID = try await workspace.connection.perform { try await $0.createTerminal(request) }.id
        } catch {
            problem = error.sentence
        }
        guard let id = terminalID else { return }
        while await !readScreen(of: id), await workspace.platform.wait(.milliseconds(500)) {}
        terminalID = nil
        await Task { try? await workspace.connection.perform { try await $0.deleteTerminal(id) } }.value
        workspace.connection.checkNow()
    }

    public func send() async {
        guard let id = terminalID else { return }
        let line = code.trimmingCharacters(in: .whitespacesAndNewlines) + "\r"
        if await workspace.attempt({ try await $0.type(line, inTerminal: id) }) != nil { code = "" }
    }

    /// Returns whether the command has ended.
    private func readScreen(of id: String) async -> Bool {
        guard let screen = try? await workspace.connection.perform({ try await $0.screen(ofTerminal: id) }) else {
            return false
        }
        output = screen.lines.map { $0.count == Self.width ? $0 : $0 + "\n" }.joined()
            .trimmingCharacters(in: .whitespacesAndNewlines)
        return screen.ending != nil
    }
}

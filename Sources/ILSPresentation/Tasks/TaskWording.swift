import Foundation
import ILSShared

public enum TaskPhrase {
    public static let title = "Tasks"
    public static let empty = "Commands and subagents that run for more than a moment appear here."
    public static let allOutput = "Show all output"
    public static let noOutput = "No output yet."
    public static let outputIsCut = "This is the end of the output."
    public static let otherPort = "Open another port"
    public static let portHint = "Any server that listens on this machine’s localhost."
    public static let badPort = "A port is a number from 1 to 65535."
    public static let shellTakesNoFiles = "A command takes no attachments. Remove them, or the `!`."
    public static let pick = "Pick element"
    public static let picking = "Tap an element…"
    public static let report = "Tell Claude"
    public static let reportHint = "Claude gets your words and exactly this text."

    public static func open(_ port: Int, among ports: [Int]) -> String {
        ports.count == 1 ? "Open app" : "Open :\(port)"
    }
}

extension SessionTask {
    public var isRunning: Bool { status == .running }
    public var hasOutput: Bool { kind == .command || kind == .shell }
    public var title: String { Wording.oneLine(kind == .shell ? "! \(description)" : description, limit: 120) }

    public var badge: (label: String, tone: Tone) {
        switch status {
        case .running: (isBackground && kind != .shell ? "In background" : "Running", .active)
        case .completed: ("Done", .active)
        case .failed: (exitCode.map { "Exit \($0)" } ?? "Failed", .error)
        default: ("Stopped", .neutral)
        }
    }

    public var details: String {
        let names: [Kind: String] = [.subagent: "Subagent", .shell: "Your command", .process: "Left running"]
        let duration = endedAt.map { Wording.duration(milliseconds: Int($0.timeIntervalSince(startedAt) * 1000)) }
        return Wording.facts(
            names[kind] ?? "Command", duration.map { "took \($0)" },
            ports.isEmpty ? nil : "port " + ports.map(String.init).joined(separator: ", "))
    }
}

/// The line above the composer that leads to a session's tasks and apps.
public struct TaskBar: Equatable, Sendable {
    public let label: String
    public let ports: [Int]

    /// Nil while nothing runs beside the turn.
    package init?(_ tasks: [SessionTask]) {
        let running = tasks.filter { $0.isRunning && ($0.isBackground || !$0.ports.isEmpty) }
        guard let first = running.first else { return nil }
        label = running.count == 1 ? first.title : "\(running.count) tasks running"
        ports = Array(Set(running.flatMap(\.ports)).sorted().prefix(3))
    }
}

extension PreviewRequest {
    /// Nil unless the link is to a port on loopback, which means the server's machine and not this device.
    public init?(link: URL) {
        guard let parts = URLComponents(url: link, resolvingAgainstBaseURL: true), parts.scheme?.lowercased() == "http",
            ["localhost", "127.0.0.1", "0.0.0.0", "[::1]", "::1"].contains(parts.host?.lowercased())
        else { return nil }
        let rest = [parts.percentEncodedQuery.map { "?\($0)" }, parts.percentEncodedFragment.map { "#\($0)" }]
        let path = parts.percentEncodedPath.isEmpty ? "/" : parts.percentEncodedPath
        self.init(port: parts.port ?? 80, path: path + rest.compactMap(\.self).joined())
    }
}

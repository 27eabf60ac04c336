import Foundation
import ILSShared

extension MCPTransport {
    public var label: String { self == .stdio ? "Command" : rawValue.uppercased() }
}

extension MCPServer {
    public var state: StateLabel {
        guard isEnabled else { return StateLabel(text: "Disabled", tone: .quiet) }
        guard awaitsApproval != true else { return StateLabel(text: "Not approved", tone: .warning) }
        guard needsLogin != true else { return StateLabel(text: "Needs a login", tone: .warning) }
        return switch status {
        case .healthy: StateLabel(text: "Healthy", tone: .active)
        case .unhealthy: StateLabel(text: "Error", tone: .error)
        default: StateLabel(text: "Not checked", tone: .neutral)
        }
    }

    /// Its address, or its command with the arguments.
    public var target: String {
        let words = [command ?? ""] + (args ?? [])
        return url ?? words.map { $0.contains(" ") ? "\"\($0)\"" : $0 }.joined(separator: " ")
    }

    /// Its variables and headers, as the server has masked them.
    public var maskedValues: [String] {
        (env ?? [:]).map { "\($0)=\($1)" }.sorted() + (headers ?? [:]).map { "\($0): \($1)" }.sorted()
    }

    /// Whether it is in one of the user's own files, and so can be edited.
    public var isEditable: Bool { ConfigScope.all.contains(scope) }
    public var canBeChecked: Bool { isEnabled && awaitsApproval != true && scope != .plugin }

    /// `self` must have its secrets shown, since the user has to see what they approve.
    public var approvalQuestion: String {
        Wording.revealed(
            (["Let \(name) start in this project’s chats? It runs:", target] + maskedValues).joined(separator: "\n"))
    }

    /// Whether **Check all** starts this server. A project's servers are checked only individually, since they may be
    /// untrusted programs.
    package func isDueForCheck(now: Date = Date()) -> Bool {
        scope == .user && isEnabled && note == nil && now.timeIntervalSince(checkedAt ?? .distantPast) > 15 * 60
    }

    public var checkLabel: String { status == .unhealthy ? "Retry" : "Check" }
    public var deletionQuestion: String { "Delete \(name)? You can undo this in the history." }

    public var disabledNote: String? {
        disabledIn.isEmpty ? nil : "Disabled in " + disabledIn.map { Folder(path: $0).name }.joined(separator: ", ")
    }

    /// `projectName` is that of the project for which the server was listed.
    public func switchLabel(projectName: String?) -> String {
        "\(isEnabled ? "Disable" : "Enable") \(Self.reach(projectName: projectName))"
    }

    package static func reach(projectName: String?) -> String { projectName.map { "in \($0)" } ?? "everywhere" }
}

import Foundation
import ILSShared

public enum MachinePhrase {
    public static let title = "Linked machines"
    public static let introduction = """
        The web app of this server shows a linked machine’s sessions and approvals beside its own. A link cannot open \
        terminals, files or settings. It can send messages to Claude, which is as good as a shell, so link only from a \
        machine that you trust with that.
        """
    public static let linkLabel = "Pairing link"
    public static let linkHint = "Run `ils pair` on the other machine, and paste the whole link."
    public static let all = "All machines"

    public static func unlink(_ name: String) -> String { "Unlink \(name)? Its sessions stay on that machine." }

    package static func asleep(_ name: String, lastSeenAt: Date?) -> String {
        "\(name) is asleep or cannot be reached." + (lastSeenAt.map { " Last seen \(Wording.age(of: $0))." } ?? "")
    }
}

extension Machine {
    /// Nil unless something is wrong.
    public var notice: String? {
        status == .failed
            ? "\(name): \(problem ?? "")" : status == .asleep ? MachinePhrase.asleep(name, lastSeenAt: lastSeenAt) : nil
    }

    public var badge: StateLabel {
        StateLabel(
            text: status.rawValue.capitalized, tone: status == .online ? .active : status == .failed ? .error : .neutral
        )
    }
}

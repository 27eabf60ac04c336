import Foundation
import ILSShared

/// The filters of the search screen. An empty text means no filter.
public struct SearchForm: Hashable, Sendable {
    public static let kinds = [
        Choice(id: "", label: "Everything"), Choice(id: "prompt", label: "Your prompts"),
        Choice(id: "reply", label: "Claude’s replies"), Choice(id: "output", label: "Tool output"),
    ]
    public static let periods = [
        Choice(id: "", label: "Any time"), Choice(id: "1", label: "Today"), Choice(id: "7", label: "Last 7 days"),
        Choice(id: "30", label: "Last 30 days"), Choice(id: "-30", label: "Before that"),
    ]
    public static let fileLabel = "Sessions that changed this file"
    public static let outputPending = "Tool output is still being indexed, so there may be more."

    public var projectID = ""
    public var sessionID = ""
    public var kind = ""
    /// A number of days up to now or, if it is negative, all before those.
    public var period = ""
    public var file = ""

    public init() {}

    public static func choices(of projects: [Project]) -> [Choice] {
        [Choice(id: "", label: "All projects")] + projects.map { Choice(id: $0.id, label: $0.name) }
    }

    public func filter(in zone: TimeZone, now: Date = Date()) -> SearchFilter {
        let given = { (text: String) in
            text.allSatisfy(\.isWhitespace) ? nil : text.trimmingCharacters(in: .whitespaces)
        }
        var filter = SearchFilter(projectId: given(projectID), sessionId: given(sessionID))
        (filter.kind, filter.file, filter.groupsBySession) = (
            given(kind).map(SearchHit.Kind.init), given(file), sessionID.isEmpty
        )
        if Self.periods.contains(where: { $0.id == period }), let days = Int(period) {
            let start = Days(in: zone).start(of: now, movedBy: 1 - abs(days))
            if days > 0 { filter.from = start } else { filter.to = start }
        }
        return filter
    }
}

import Foundation
import ILSShared

extension ConfigScope {
    public static let all: [ConfigScope] = [.user, .project, .local]

    public static let ofServers = all + [.provided]

    public var label: String { rawValue.capitalized }

    /// Whether it has no meaning without a project.
    public var needsProject: Bool { self == .project || self == .local }

    public var explanation: String {
        switch self {
        case .user: "For you, in every project."
        case .project: "For everyone who works on this project."
        case .provided: "From your plugins and your organisation."
        default: "For you, in this project only."
        }
    }
}

extension ConfigValidation {
    public var state: StateLabel {
        errors.first.map { StateLabel(text: $0, tone: .error) } ?? note.map {
            StateLabel(text: "Valid JSON. \($0)", tone: .neutral)
        } ?? StateLabel(text: "Valid JSON", tone: .active)
    }
}

extension EffectiveValue {
    public var valueText: String { Wording.oneLine(value.string ?? JSONNode(value).oneLine, limit: 200) }

    public var originText: String {
        Wording.facts(
            scope.label, overrides.isEmpty ? nil : "overrides " + overrides.map(\.label).joined(separator: " and "))
    }
}

extension PermissionRule {
    public var state: StateLabel {
        guard note == nil else {
            return StateLabel(text: "\(behavior.rawValue.capitalized): not in effect", tone: .quiet)
        }
        return switch behavior {
        case .allow: StateLabel(text: "Always allow", tone: .active)
        case .deny: StateLabel(text: "Deny", tone: .error)
        default: StateLabel(text: "Ask", tone: .warning)
        }
    }

    /// Nil for a rule that is not the user's to remove.
    public var actionLabel: String? { scope == .managed ? nil : behavior == .allow ? Phrase.takeBack : "Remove" }
}

extension ConfigText {
    /// Its note, unless the project picker above the editor says the same.
    public var caution: String? { scope != .user && note == Phrase.uncheckedUntilTrusted ? nil : note }

}

extension EffectiveSettings {
    /// The effective rules, followed by the ignored ones.
    public var allRules: [PermissionRule] { rules + (ignoredRules ?? []) }
    public var allValues: [EffectiveValue] { values + (ignoredValues ?? []) }

    /// The status label for one of `allValues`.
    public func state(of value: EffectiveValue) -> StateLabel? {
        value.note != nil && ignoredValues?.contains(value) == true
            ? StateLabel(text: Phrase.notInForce, tone: .warning) : nil
    }
}

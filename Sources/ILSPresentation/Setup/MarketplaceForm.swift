import Foundation

/// The field in which a marketplace is named.
public struct MarketplaceForm: Equatable, Sendable {
    public static let rule = "The repo must be owner/repo on GitHub, a git address, or the full path of a folder."

    public var text = ""

    public init() {}

    public var repo: String { text.trimmingCharacters(in: .whitespacesAndNewlines) }
    public var isValid: Bool { Self.kind(of: repo) != nil }
    /// Nil while the field is empty.
    public var problem: String? { isValid || repo.isEmpty ? nil : Self.rule }

    /// `github`, `git` or `directory`.
    package static func kind(of repo: String) -> String? {
        guard !repo.unicodeScalars.contains(where: { $0.properties.generalCategory == .control }) else { return nil }
        if repo.hasPrefix("/") || repo.hasPrefix("~/") { return "directory" }
        if repo.wholeMatch(of: /[A-Za-z0-9][A-Za-z0-9_-]*\/[A-Za-z0-9._-]+/) != nil { return "github" }
        return repo.wholeMatch(of: /(?:https?|ssh):\/\/\w\S*|\w[\w.-]*@[\w.-]+:\S+/) != nil ? "git" : nil
    }
}

import Foundation
import ILSShared

extension Skill {
    public var state: StateLabel {
        isActive ? StateLabel(text: "Active", tone: .active) : StateLabel(text: "Disabled", tone: .quiet)
    }

    /// A plugin's skill changes only with its plugin.
    public var isEditable: Bool { source != .plugin }

    public var sourceLabel: String {
        source == .local ? "User" : source == .github ? "GitHub" : source.rawValue.capitalized
    }
    public var rowDetail: String { Wording.facts(sourceLabel, Wording.version(version)) }
    public var headerDetail: String {
        Wording.facts(Wording.version(version), author, Wording.stars(stars), Wording.updated(lastUpdated))
    }
    public var origin: [(label: String, value: String)] {
        [("Name", name), ("Source", sourceLabel)] + (repository.map { [("Repository", $0)] } ?? []) + [("Folder", path)]
    }
    public var deletionQuestion: String { "Uninstall \(name)? You can undo this in the history." }
}

extension SkillListing {
    /// The debounce delay before searching GitHub.
    public static let searchDelay = Duration.milliseconds(300)

    public var key: String { "\(repository)/\(skillPath)" }
    public var rowDetail: String { Wording.facts(repository, Wording.stars(stars), Wording.updated(lastUpdated)) }
    public var actionLabel: String { isInstalled ? "Installed" : "Install" }
    public var installation: SkillInstallation { SkillInstallation(repository: repository, skillPath: skillPath) }
}

extension SkillPreview {
    public var actionLabel: String { replacesExisting ? "Replace my \(skill.name)" : "Install" }

    /// Installs exactly what was shown. It replaces a skill only if `actionLabel` has said so.
    public var installation: SkillInstallation {
        var installation = SkillInstallation(repository: skill.repository ?? "", skillPath: skillPath)
        (installation.commit, installation.overwrite) = (commit, replacesExisting)
        return installation
    }
}

extension GitHubAccess {
    public var summary: String {
        guard hasToken else { return "No token. GitHub then searches only repositories, not single skills." }
        return isFromEnvironment ? "Using the server’s `GITHUB_TOKEN`." : "A token is saved on the server."
    }
}

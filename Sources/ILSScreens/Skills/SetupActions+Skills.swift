import ILSKit
import ILSPresentation
import ILSShared

extension SetupActions {
    public subscript(isActive skill: Skill) -> Bool {
        get { isOn(skill.id, onServer: skill.isActive) }
        set {
            flip(skill.id, to: newValue) { [projectID] in
                try await $0.setSkill(skill.id, enabled: newValue, projectId: projectID)
            }
        }
    }

    /// The skill's state, including a toggle that is not confirmed yet.
    public func state(of skill: Skill) -> StateLabel {
        var shown = skill
        shown.isActive = self[isActive: skill]
        return shown.state
    }

    public func edit(_ skill: Skill) { workspace?.navigation.present(.editor(.skill(id: skill.id))) }

    public func askToDelete(_ skill: Skill) {
        workspace?.confirmation.ask(skill.deletionQuestion, button: "Uninstall") { [self, projectID] in
            guard await remove(skill.id, { try await $0.deleteSkill(skill.id, projectId: projectID) }) else { return }
            workspace?.navigation.path.removeAll { $0 == .setup(.skill(id: skill.id)) }
        }
    }

    /// A search result that names only a repository opens its preview, where the user chooses a skill.
    public func install(_ listing: SkillListing) async {
        guard !listing.skillPath.isEmpty else { return preview(listing) }
        await change(listing.key) { try await $0.installSkill(listing.installation) }
    }

    public func preview(_ listing: SkillListing) {
        workspace?.navigation.path.append(
            .setup(.skillPreview(repository: listing.repository, path: listing.skillPath)))
    }
}

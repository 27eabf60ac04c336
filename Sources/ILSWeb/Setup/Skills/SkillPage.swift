import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// One installed skill.
struct SkillPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let skills: SkillService

    func show(_ call: Call) async throws -> HTTPResponse {
        let selection = try await ScopeSelection(of: call, projects: projects)
        let results = try await Results(for: call) { results in
            let skill = try await skills.skill(call.id, projectID: call.projectID)
            results.add("skill", details(of: skill, in: selection))
        }
        return try await SetupFrame("Skill", in: .skills, back: selection.link("/skills"), overviews: overviews).page {
            results.html
        }
    }

    func setEnabled(_ call: Call) async throws -> Outcome {
        try await skills.setEnabled(call.switchesOn, call.id, projectID: call.projectID)
        return .refresh
    }

    func delete(_ call: Call) async throws -> Outcome {
        try await skills.delete(call.id, projectID: call.projectID)
        return .go(to: address("/skills", ["projectId": call.projectID]))
    }

    private func details(of skill: Skill, in selection: ScopeSelection) -> HTML {
        let path = "/skills/\(skill.id)"

        return Tag.div(.class("stack")) {
            skill.headerHTML
            Component.item(skill.state.text) {
                if skill.isEditable {
                    Component.toggle("Use \(skill.name)", isOn: skill.isActive, selection.link("\(path)/switch"))
                } else {
                    Tag.a(.class("button"), .href(selection.link("/plugins"))) { Phrase.managePlugin }
                }
            }
            skill.documentHTML
            Component.facts(skill.origin)
            if skill.isEditable {
                Tag.div(.class("button-row")) {
                    Tag.a(.class("button"), .href(selection.link("\(path)/edit"))) { Phrase.editSkill }
                    Component.action(
                        "Uninstall", selection.link("\(path)/delete"), style: "danger",
                        confirmation: skill.deletionQuestion
                    )
                }
            }
        }
    }
}

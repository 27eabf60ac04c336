import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// Writing a skill, and editing its SKILL.md.
struct SkillEditorPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let skills: SkillService

    func showNew(_ call: Call) async throws -> HTTPResponse {
        let selection = try await ScopeSelection(of: call, projects: projects)
        return try await SetupFrame(Phrase.newSkill, in: .skills, back: selection.link("/skills"), overviews: overviews)
            .page {
                Component.guardedForm("/skills/new", button: "Create skill") {
                    Self.newFields(hint: Phrase.skillDescription, in: selection)
                }
            }
    }

    /// The fields of a new skill or subagent. `Call.newSkill` reads them.
    @HTMLBuilder static func newFields(hint: String, in selection: ScopeSelection) -> HTML {
        Component.field("Name") { Tag.input(.name("name"), .class("mono"), .verbatim, .flag("required")) }
        Component.field("Description", hint: hint) { Tag.input(.name("description")) }
        Component.codeField("Instructions", name: "text", text: "", rows: 8)
        selection.destinationFields([.user, .project])
    }

    func create(_ call: Call) async throws -> Outcome {
        let skill = try await skills.create(call.newSkill)
        return .go(to: address("/skills/\(skill.id)", ["projectId": call.destination.projectID]))
    }

    func show(_ call: Call) async throws -> HTTPResponse {
        let skill = try await skills.skill(call.id, projectID: call.projectID)
        let link = { (page: String) in address("/skills/\(skill.id)" + page, ["projectId": call.projectID]) }
        return try await SetupFrame("Edit \(skill.name)", in: .skills, back: link(""), overviews: overviews).page {
            Component.guardedForm(link("/edit"), button: "Save changes") {
                EditConflict.field(revision: skill.revision)
                Component.codeField(
                    "SKILL.md", name: "text", text: skill.rawContent ?? "", rows: 18, fileName: "SKILL.md")
            }
        }
    }

    func save(_ call: Call) async throws -> Outcome {
        try await EditConflict.saving(call) { revision in
            let update = SkillUpdate(content: call.posted("text"), revision: revision, isWholeFile: true)
            let skill = try await skills.update(call.id, projectID: call.projectID, with: update)
            return .go(to: address("/skills/\(skill.id)", ["projectId": call.projectID]))
        } current: {
            let skill = try await skills.skill(call.id, projectID: call.projectID)
            return (skill.rawContent ?? "", skill.revision ?? "")
        }
    }
}

extension Call {
    var newSkill: NewSkill {
        NewSkill(
            name: posted("name"), description: posted("description").isEmpty ? nil : posted("description"),
            content: posted("text"), scope: destination.scope, projectId: destination.projectID)
    }
}

import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// The skills that Claude Code has.
struct SkillListPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let skills: SkillService

    static let tabs: KeyValuePairs = ["Installed": "/skills", "Discover": "/skills/discover"]

    func show(_ call: Call) async throws -> HTTPResponse {
        let frame = try await SetupFrame("Skills", in: .skills, overviews: overviews)
        let (selection, text) = (try await ScopeSelection(of: call, projects: projects), call.text("q"))
        let results = try await Results(for: call) { results in
            let page = try await skills.list(
                search: text, projectID: call.projectID, window: results.window)
            results.add(page.items, or: .skills(isSearch: text != nil)) { row($0, in: selection) }
            results.offerMore(if: page.hasMore)
        }
        return frame.page(actions: Component.iconLink(.plus, Phrase.newSkill, to: selection.link("/skills/new"))) {
            selection.tabs("Skills", Self.tabs)
            selection.projectPicker()
            Component.searchForm("Search your skills", text: text)
            results.html
        }
    }

    private func row(_ skill: Skill, in selection: ScopeSelection) -> HTML {
        let path = "/skills/\(skill.id)"
        return Component.item(skill.name, link: selection.link(path)) {
            if skill.isEditable {
                Component.toggle("Use \(skill.name)", isOn: skill.isActive, selection.link("\(path)/switch"))
                Component.menu("Actions for \(skill.name)") {
                    Tag.a(.class("button"), .href(selection.link("\(path)/edit"))) { Phrase.editSkill }
                    Component.action(
                        "Uninstall", selection.link("\(path)/delete"), style: "danger",
                        confirmation: skill.deletionQuestion
                    )
                }
            }
        } details: {
            Component.blurb(skill.description)
            Component.caution(skill.note)
            Tag.div(.class("item-facts")) {
                Component.badge(skill.state)
                Tag.small { skill.rowDetail }
            }
        }
    }
}

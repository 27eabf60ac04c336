import HTTPServer
import ILSCore
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// The hooks of one scope, and the form for one.
struct HookPages {
    let overviews: OverviewSource
    let projects: ProjectService
    let hooks: HookEditor

    func list(_ call: Call) async throws -> HTTPResponse {
        let selection = try await ScopeSelection(of: call, projects: projects)
        let results = try await Results(for: call) { results in
            guard !selection.lacksProject else { return results.add(.noProjectChosen) }
            let list = try await hooks.list(scope: selection.scope, projectID: call.projectID)
            if let note = list.note { results.add("note", Component.banner(note, tone: .warning)) }
            results.add(list.hooks, or: .hooks) { row($0, in: selection) }
        }
        return try await SetupFrame("Hooks", in: .settings, back: "/settings", overviews: overviews).page {
            selection.scopeTabs()
            if selection.scope != .user { selection.projectPicker() }
            results.html
            if !selection.lacksProject { Component.addButton("Add a hook", selection.link("/settings/hooks/new")) }
        }
    }

    /// For a new hook if the address has no id.
    func form(_ call: Call) async throws -> HTTPResponse {
        let selection = try await ScopeSelection(of: call, projects: projects)
        let list = try await hooks.list(scope: selection.scope, projectID: call.projectID, revealing: call.reveals)
        let hook = list.hooks.first { $0.id == call.id }
        guard hook != nil || call.id.isEmpty else { throw APIError(.notFound, "This hook was changed or deleted.") }
        let (form, back) = (HookForm(hook?.definition), selection.link("/settings/hooks"))
        return try await SetupFrame(
            hook == nil ? "New hook" : "Edit hook", in: .settings, back: back, overviews: overviews
        ).page {
            if call.reveals || form.action.contains(SecretText.mask) {
                Component.secretsLink(path: call.request.path, query: call.request.query)
            }
            Component.guardedForm(selection.link(call.request.path), button: "Save hook") {
                Component.field("Event") {
                    Component.select("event", form.choices(of: list.events), chosen: form.event)
                }
                Component.field("Matcher", hint: HookForm.matcherHint) {
                    Tag.input(.name("matcher"), .value(form.matcher), .class("mono"), .verbatim)
                }
                Component.field("Type") { Component.select("type", HookForm.types, chosen: form.type) }
                Component.codeField(
                    HookForm.actionLabel, name: "text", text: form.action, rows: 4, hint: HookForm.warning)
                Component.field(HookForm.timeoutLabel) {
                    Tag.input(.name("timeout"), .value(form.timeout), .attribute("inputmode", "decimal"))
                }
            }
        }
    }

    func save(_ call: Call) async throws -> Outcome {
        var form = HookForm()
        (form.event, form.matcher, form.type) = (call.posted("event"), call.posted("matcher"), call.posted("type"))
        (form.action, form.timeout) = (call.posted("text"), call.posted("timeout"))
        _ = try await hooks.save(
            form.definition(), replacing: call.id.isEmpty ? nil : call.id, scope: call.scope, projectID: call.projectID)
        return .go(to: address("/settings/hooks", ["scope": call.text("scope"), "projectId": call.projectID]))
    }

    func delete(_ call: Call) async throws -> Outcome {
        try await hooks.delete(call.id, scope: call.scope, projectID: call.projectID)
        return .refresh
    }

    private func row(_ hook: Hook, in selection: ScopeSelection) -> HTML {
        let page = "/settings/hooks/\(hook.id)"
        return Component.item(hook.title, link: hook.isEditable ? selection.link(page) : nil) {
            Component.menu("Actions for \(hook.title)") {
                Component.removal("Delete", selection.link("\(page)/delete"), confirmation: hook.deletionQuestion)
            }
        } details: {
            Tag.small { hook.typeLabel }
            Tag.code(.class("target")) { hook.definition.action }
            Component.caution(hook.note)
        }
    }
}

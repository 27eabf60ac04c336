import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// The effective settings and permission rules, merged from all settings files.
struct EffectiveSettingsPages {
    let overviews: OverviewSource
    let projects: ProjectService
    let config: ConfigService

    func values(_ call: Call) async throws -> HTTPResponse {
        try await page(Phrase.effectiveSettings, call) { settings, results in
            if settings.allValues.isEmpty { results.add(.effectiveSettings) }
            for (position, value) in settings.allValues.enumerated() {
                results.add("\(position) \(value.key)", row(value, state: settings.state(of: value)))
            }
        }
    }

    func rules(_ call: Call) async throws -> HTTPResponse {
        try await page("Permissions", call) { settings, results in
            results.add(settings.allRules, or: .permissionRules) { row($0, projectID: call.projectID) }
        }
    }

    func removeRule(_ call: Call) async throws -> Outcome {
        try await config.removeRule(call.id, projectID: call.projectID)
        return .refresh
    }

    private func page(
        _ title: String, _ call: Call, fill: (EffectiveSettings, inout Results) -> Void
    ) async throws -> HTTPResponse {
        // "Always allow" is saved in a project, so the page starts with the one used last. An empty id means none.
        if call.request.query["projectId"] == nil, let latest = try await projects.all().first {
            return .redirect(to: address(call.request.path, ["projectId": latest.id]))
        }
        let selection = try await ScopeSelection(of: call, projects: projects)
        let results = try await Results(for: call) { results in
            let settings = try await config.effective(projectID: call.projectID, revealing: call.reveals)
            for note in settings.notes { results.add(note, Component.banner(note, tone: .warning)) }
            fill(settings, &results)
        }
        return try await SetupFrame(title, in: .settings, back: "/settings", overviews: overviews).page {
            selection.projectPicker()
            selection.secretsLink
            results.html
        }
    }

    private func row(_ value: EffectiveValue, state: StateLabel?) -> HTML {
        Tag.div(.class("item setting"), .role("group"), .aria("label", value.key)) {
            Tag.strong { value.key }
            Tag.div(.class("item-facts")) {
                Tag.code(.class("target")) { value.valueText }
                Component.badge(value.originText)
                if let state { Component.badge(state) }
            }
            Component.caution(value.note)
        }
    }

    private func row(_ rule: PermissionRule, projectID: String?) -> HTML {
        Component.item(rule.rule) {
            let link = address("/settings/permissions/\(rule.id)/remove", ["projectId": projectID])
            if let label = rule.actionLabel { Component.action(label, link) }
        } details: {
            Tag.div(.class("item-facts")) {
                Component.badge(rule.state)
                Tag.small { rule.scope.label }
            }
            Component.caution(rule.note)
        }
    }
}

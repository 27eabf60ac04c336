import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// The installed plugins.
struct PluginListPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let plugins: PluginService

    static let tabs: KeyValuePairs = [
        "Installed": "/plugins", "Browse": "/plugins/browse", "Marketplaces": "/plugins/marketplaces",
    ]

    func show(_ call: Call) async throws -> HTTPResponse {
        let frame = try await SetupFrame("Plugins", in: .plugins, overviews: overviews)
        let selection = try await ScopeSelection(of: call, projects: projects)
        let results = try await Results(for: call) { results in
            results.add(try await plugins.installed(projectID: call.projectID), or: .plugins) { row($0, in: selection) }
        }
        return frame.page {
            selection.tabs("Plugins", Self.tabs)
            selection.projectPicker()
            results.html
        }
    }

    func setEnabled(_ call: Call) async throws -> Outcome {
        try await plugins.setEnabled(call.switchesOn, call.subject, projectID: call.projectID)
        return .refresh
    }

    func update(_ call: Call) async throws -> Outcome {
        _ = try await plugins.update(call.subject, projectID: call.projectID)
        return .refresh
    }

    func uninstall(_ call: Call) async throws -> Outcome {
        try await plugins.uninstall(call.subject, projectID: call.projectID)
        return .refresh
    }

    private func row(_ plugin: Plugin, in selection: ScopeSelection) -> HTML {
        let link = { (action: String) in selection.link("/plugins/\(action)", name: plugin.id) }
        let update = Component.action(plugin.updateLabel, link("update"))
        return Component.item(plugin.name) {
            Component.toggle("Use \(plugin.name)", isOn: plugin.isEnabled, link("switch"))
            Component.menu("Actions for \(plugin.name)") {
                if plugin.availableVersion == nil { update }
                Component.action("Uninstall", link("uninstall"), style: "danger", confirmation: plugin.deletionQuestion)
            }
        } details: {
            Component.blurb(plugin.description)
            Tag.div(.class("item-facts")) {
                if let scope = plugin.scope { Component.badge(scope.label) }
                Tag.small { plugin.rowDetail }
            }
            if plugin.availableVersion != nil { Tag.div(.class("button-row")) { update } }
        }
    }
}

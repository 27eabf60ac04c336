import AppIntents
import ILSScreens

struct ProjectEntity: AppEntity {
    static let typeDisplayRepresentation: TypeDisplayRepresentation = "Project"
    static let defaultQuery = ProjectQuery()

    let id: String
    let name: String

    init(_ place: Assistant.Place) { (id, name) = (place.id, place.name) }

    var displayRepresentation: DisplayRepresentation { DisplayRepresentation(title: "\(name)") }
}

struct ProjectQuery: EntityStringQuery {
    func entities(for identifiers: [String]) async -> [ProjectEntity] {
        var found: [ProjectEntity] = []
        for id in identifiers {
            if let place = await Assistant(Phone.app).place(withID: id) { found.append(ProjectEntity(place)) }
        }
        return found
    }

    func entities(matching string: String) async -> [ProjectEntity] {
        await Assistant(Phone.app).places(matching: string).map(ProjectEntity.init)
    }

    func suggestedEntities() async -> [ProjectEntity] { await entities(matching: "") }
}

struct AskClaudeIntent: AppIntent {
    static let title: LocalizedStringResource = "Ask Claude in a Project"
    static let authenticationPolicy = IntentAuthenticationPolicy.requiresLocalDeviceAuthentication

    @Parameter(title: "Project") var project: ProjectEntity
    @Parameter(title: "Task") var prompt: String

    func perform() async -> some IntentResult & ProvidesDialog {
        let answer = await Assistant(Phone.app).ask(prompt, in: project.id)
        return .result(dialog: "\(answer)")
    }
}

struct WhatNeedsMeIntent: AppIntent {
    static let title: LocalizedStringResource = "What Needs Me"
    static let authenticationPolicy = IntentAuthenticationPolicy.requiresLocalDeviceAuthentication

    func perform() async -> some IntentResult & ProvidesDialog {
        let answer = await Assistant(Phone.app).whatNeedsMe()
        return .result(dialog: "\(answer)")
    }
}

struct StopClaudeIntent: AppIntent {
    static let title: LocalizedStringResource = "Stop Claude"
    static let authenticationPolicy = IntentAuthenticationPolicy.requiresLocalDeviceAuthentication

    @Parameter(title: "Project") var project: ProjectEntity?

    func perform() async -> some IntentResult & ProvidesDialog {
        let answer = await Assistant(Phone.app).stop(in: project?.id)
        return .result(dialog: "\(answer)")
    }
}

struct Shortcuts: AppShortcutsProvider {
    static var appShortcuts: [AppShortcut] {
        AppShortcut(
            intent: AskClaudeIntent(), phrases: ["Ask Claude in \(.applicationName)"], shortTitle: "Ask Claude",
            systemImageName: "terminal")
        AppShortcut(
            intent: WhatNeedsMeIntent(), phrases: ["What needs me in \(.applicationName)"], shortTitle: "What Needs Me",
            systemImageName: "tray")
        AppShortcut(
            intent: StopClaudeIntent(), phrases: ["Stop Claude in \(.applicationName)"], shortTitle: "Stop Claude",
            systemImageName: "stop.fill")
    }
}

import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The menu in which the project for the set-up screens is chosen.
@MainActor @Observable
public final class ProjectChoiceModel {
    public var isConfirmingTrust = false
    /// What `isConfirmingTrust` asks.
    public private(set) var trustQuestion = ""

    private let projects: ProjectListModel
    private let setup: SetupActions

    public init(in workspace: Workspace) {
        projects = ProjectListModel(in: workspace)
        setup = workspace.setup
    }

    public var selection: String {
        get { setup.projectChoice }
        set { setup.projectChoice = newValue }
    }

    /// Projects that share a name go by their paths.
    public var choices: [Choice] {
        let all = projects.items
        let namesakes = Dictionary(grouping: all, by: \.name)
        let listed = all.map { Choice(id: $0.id, label: namesakes[$0.name]?.count == 1 ? $0.name : $0.path) }
        return [Choice(id: "", label: Phrase.noProject)] + listed
    }

    /// Nil if none is chosen.
    public var name: String? { selection.isEmpty ? nil : choices.first { $0.id == selection }?.label ?? "this project" }

    /// The chosen project, if it is not trusted.
    public var untrusted: Project? { projects.items.first { $0.id == selection && !$0.isTrusted } }

    public func askToTrust() async {
        guard let id = untrusted?.id, let project = await setup.workspace?.attempt({ try await $0.project(id) }) else {
            return
        }
        guard let question = project.trustQuestion else { return await projects.refresh() }
        trustQuestion = question.text
        isConfirmingTrust = true
    }

    public func trust() async {
        guard let id = untrusted?.id, await setup.workspace?.attempt({ try await $0.trustProject(id) }) != nil else {
            return
        }
        await projects.refresh()
        await setup.workspace?.refreshShownScreens()
    }

    public func run() async { await projects.run() }
}

import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// One installed skill, with its SKILL.md.
@MainActor @Observable
public final class SkillModel {
    public let skill: Fetched<Skill>

    private let id: String
    private let setup: SetupActions

    public init(id: String, in workspace: Workspace) {
        self.id = id
        skill = Fetched(in: workspace)
        setup = workspace.setup
    }

    public func run() async { await skill.run { [id, setup] in try await $0.skill(id, projectId: setup.projectID) } }
}

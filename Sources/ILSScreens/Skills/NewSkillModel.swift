import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The sheet in which a skill or a subagent is written. What is typed stays on the phone until it is saved or discarded.
@MainActor @Observable
public final class NewSkillModel {
    public struct Draft: Codable, Equatable, Sendable {
        public var name = ""
        public var description = ""
        public var instructions = ""
    }

    public var draft = Draft() {
        didSet { workspace.documents.save(hasUnsavedChanges ? draft : nil, as: draftName) }
    }
    /// Whether it goes into the chosen project, and not to the user.
    public var isForProject = false
    public var isAskingToLeave = false
    /// Why saving was refused.
    public private(set) var problem: String?

    private var isSaving = false
    private let workspace: Workspace

    private let isSubagent: Bool
    private var draftName: String { isSubagent ? "new-subagent" : "new-skill" }

    public init(isSubagent: Bool = false, in workspace: Workspace) {
        (self.isSubagent, self.workspace) = (isSubagent, workspace)
    }

    public var title: String { isSubagent ? Phrase.newSubagent : Phrase.newSkill }
    public var hint: String { isSubagent ? Phrase.subagentDescription : Phrase.skillDescription }

    public var hasUnsavedChanges: Bool { draft != Draft() }
    public var canChooseProject: Bool { workspace.setup.projectID != nil }
    public var canSave: Bool { !isSaving && !name.isEmpty }

    public func load() async {
        if let kept: Draft = await workspace.documents.load(draftName), !hasUnsavedChanges { draft = kept }
    }

    /// On success the sheet closes over the new skill.
    public func save() async {
        guard canSave else { return }
        (isSaving, problem) = (true, nil)
        defer { isSaving = false }
        let projectID = isForProject ? workspace.setup.projectID : nil
        do {
            if isSubagent {
                _ = try await workspace.setup.record { [name, draft] in
                    try await $0.createSubagent(
                        name: name, description: draft.description, prompt: draft.instructions, projectId: projectID)
                }
                return discard()
            }
            let skill = try await workspace.setup.record { [name, draft] in
                try await $0.createSkill(
                    name: name, description: draft.description.isEmpty ? nil : draft.description,
                    content: draft.instructions, scope: projectID == nil ? .user : .project, projectId: projectID)
            }
            if workspace.navigation.sheet == .newSkill { workspace.navigation.follow(.setup(.skill(id: skill.id))) }
            draft = Draft()
        } catch {
            problem = error.sentence
        }
    }

    public func cancel() { if hasUnsavedChanges { isAskingToLeave = true } else { discard() } }

    public func discard() { (draft, workspace.navigation.sheet) = (Draft(), nil) }

    private var name: String { draft.name.trimmingCharacters(in: .whitespaces) }
}

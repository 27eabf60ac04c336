import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The sheet in which a hook is added or changed.
@MainActor @Observable
public final class HookFormModel {
    public var form: HookForm
    public var isAskingToLeave = false
    /// Why saving was refused.
    public private(set) var problem: String?
    private var isSaving = false
    private var hook: Hook?
    private let scope: ConfigScope
    private let workspace: Workspace

    public init(_ hook: Hook?, scope: ConfigScope, in workspace: Workspace) {
        (self.hook, self.scope, self.workspace) = (hook, scope, workspace)
        form = HookForm(hook?.definition)
    }

    public var title: String { hook == nil ? "New hook" : "Edit hook" }
    public var hasUnsavedChanges: Bool { form != HookForm(hook?.definition) }
    public var canSave: Bool { hasUnsavedChanges && !isSaving }

    /// Before any edit, since it replaces the text.
    public var canReveal: Bool { form.action == hook?.definition.action && form.action.contains("***") }

    public func reveal() async {
        guard let masked = hook,
            let list = await workspace.attempt({
                try await $0.hooks(scope: masked.scope, projectId: masked.projectId, reveal: true)
            }),
            let whole = list.hooks.first(where: { $0.id == masked.id }), canReveal
        else { return }
        (hook, form.action) = (whole, whole.definition.action)
    }

    public func save() async {
        guard canSave else { return }
        (isSaving, problem) = (true, nil)
        defer { isSaving = false }
        do {
            let definition = try form.definition()
            _ = try await workspace.setup.record { [hook, scope, projectID = workspace.setup.projectID] client in
                guard let hook else { return try await client.addHook(definition, scope: scope, projectId: projectID) }
                return try await client.updateHook(hook, to: definition)
            }
            discard()
        } catch {
            problem = (error as? APIError)?.reason ?? error.sentence
        }
    }

    public func cancel() { if hasUnsavedChanges { isAskingToLeave = true } else { discard() } }
    public func discard() { if case .hook = workspace.navigation.sheet { workspace.navigation.sheet = nil } }
}

import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The retention switch, which makes the server keep every transcript.
@MainActor @Observable
public final class RetentionModel {
    /// The state of the switch. Call `save` after each change.
    public var keepsAll = false
    public private(set) var state = LoadState.loading

    /// What Home asks, until the user has chosen.
    public private(set) var question: String?
    /// The value saved on the server.
    private var saved = false
    private let workspace: Workspace

    public init(in workspace: Workspace) { self.workspace = workspace }

    public var isSaving: Bool { keepsAll != saved }

    /// Loads, and again whenever the server comes back, until its task is cancelled.
    public func run() async { await workspace.lifecycle.whileActive { [self] in await refresh() } }

    public func refresh() async {
        do {
            let preferences = try await workspace.connection.perform { try await $0.preferences() }
            if !isSaving { show(preferences) }
        } catch {
            state.fail(with: error)
        }
    }

    /// If that fails, the switch goes back.
    public func save() async {
        guard isSaving else { return }
        let change = Preferences(keepAllTranscripts: keepsAll)
        show(
            await workspace.attempt { try await $0.updatePreferences(change) } ?? Preferences(keepAllTranscripts: saved)
        )
    }

    public func answer(keepsAll: Bool) async {
        let change = Preferences(keepAllTranscripts: keepsAll)
        if let preferences = await workspace.attempt({ try await $0.updatePreferences(change) }) { show(preferences) }
    }

    private func show(_ preferences: Preferences) {
        question = preferences.keepingQuestion
        saved = preferences.keepAllTranscripts == true
        (keepsAll, state) = (saved, .loaded)
    }
}
